// Imports operators, comparisons, casts and vector instructions.

#include "FunctionImporter.h"
#include "Import/Memory/Bits.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::hlslres::importer {

arith::FastMathFlags getFastMathFlags(const llvm::Instruction &instruction) {
  // Clang also says nnan and ninf, but shaders rely on NaN and infinity.
  using Flags = arith::FastMathFlags;
  if (!isa<llvm::FPMathOperator>(instruction))
    return Flags::none;
  auto when = [](bool isSet, Flags flag) { return isSet ? flag : Flags::none; };
  return when(instruction.hasAllowReassoc(), Flags::reassoc | Flags::contract) |
         when(instruction.hasAllowContract(), Flags::contract) |
         when(instruction.hasNoSignedZeros(), Flags::nsz) |
         when(instruction.hasAllowReciprocal(), Flags::arcp) |
         when(instruction.hasApproxFunc(), Flags::afn);
}

namespace {

class Arithmetic {
public:
  Arithmetic(FunctionImporter &function, llvm::Instruction &instruction,
             Type type)
      : function(function), builder(function.builder), instruction(instruction),
        type(type) {}
  Value translate();

private:
  Value get(unsigned operand) {
    return function.get(instruction.getOperand(operand));
  }
  template <typename Op>
  Value binary() {
    return Op::create(builder, get(0), get(1));
  }
  template <typename Op>
  Value real() {
    return Op::create(builder, get(0), get(1), getFastMathFlags(instruction));
  }
  template <typename Op>
  Value convert() {
    return Op::create(builder, type, get(0));
  }

  Value compare();
  Value reinterpret();
  Value accessLane();
  Value shuffle();

  FunctionImporter &function;
  ImplicitLocOpBuilder &builder;
  llvm::Instruction &instruction;
  Type type;
};

Value Arithmetic::compare() {
  using Integer = arith::CmpIPredicate;
  using Real = arith::CmpFPredicate;
  // In the order of llvm::CmpInst::Predicate.
  constexpr Integer integers[] = {
      Integer::eq,  Integer::ne,  Integer::ugt, Integer::uge, Integer::ult,
      Integer::ule, Integer::sgt, Integer::sge, Integer::slt, Integer::sle};
  constexpr Real reals[] = {
      Real::AlwaysFalse, Real::OEQ, Real::OGT, Real::OGE,
      Real::OLT,         Real::OLE, Real::ONE, Real::ORD,
      Real::UNO,         Real::UEQ, Real::UGT, Real::UGE,
      Real::ULT,         Real::ULE, Real::UNE, Real::AlwaysTrue};
  unsigned predicate = cast<llvm::CmpInst>(instruction).getPredicate();
  if (isa<llvm::FCmpInst>(instruction))
    return arith::CmpFOp::create(builder, reals[predicate], get(0), get(1));
  return arith::CmpIOp::create(
      builder, integers[predicate - llvm::CmpInst::FIRST_ICMP_PREDICATE],
      get(0), get(1));
}

Value Arithmetic::reinterpret() {
  if (isa<ResourceType>(type))
    return nullptr;
  Bits bits(builder);
  bits.add(0, instruction.getOperand(0)->getType()->getScalarSizeInBits(),
           get(0));
  return bits.read(0, instruction.getType()->getScalarSizeInBits(), type);
}

Value Arithmetic::accessLane() {
  bool inserts = isa<llvm::InsertElementInst>(instruction);
  uint32_t lanes = getNumParts(get(0).getType());
  if (!lanes)
    return get(inserts);
  llvm::Value *index = instruction.getOperand(inserts + 1);
  OpFoldResult position;
  if (auto *number = dyn_cast<llvm::ConstantInt>(index))
    position = builder.getIndexAttr(number->getLimitedValue(lanes - 1));
  else
    position = builder.createOrFold<arith::IndexCastUIOp>(
        builder.getIndexType(), function.getIndex(index, /*isSigned=*/false));
  if (inserts)
    return vector::InsertOp::create(builder, get(1), get(0), position);
  return vector::ExtractOp::create(builder, get(0), position);
}

Value Arithmetic::shuffle() {
  // A lane that is poison may be any.
  auto mask = llvm::map_to_vector(
      cast<llvm::ShuffleVectorInst>(instruction).getShuffleMask(),
      [](int lane) { return std::max<int64_t>(lane, 0); });
  int64_t lanes = getNumParts(get(0).getType());
  if (lanes && mask.size() > 1)
    return vector::ShuffleOp::create(builder, get(0), get(1), mask);
  if (lanes)
    return vector::ExtractOp::create(builder, get(mask[0] / lanes),
                                     mask[0] % lanes);
  auto scalars =
      llvm::map_to_vector(mask, [&](int64_t lane) { return get(lane); });
  return mask.size() == 1
             ? scalars[0]
             : vector::FromElementsOp::create(builder, type, scalars);
}

Value Arithmetic::translate() {
  using Opcode = llvm::Instruction;
  // clang-format off
  switch (instruction.getOpcode()) {
  case Opcode::Add: return binary<arith::AddIOp>();
  case Opcode::Sub: return binary<arith::SubIOp>();
  case Opcode::Mul: return binary<arith::MulIOp>();
  case Opcode::UDiv: return binary<arith::DivUIOp>();
  case Opcode::SDiv: return binary<arith::DivSIOp>();
  case Opcode::URem: return binary<arith::RemUIOp>();
  case Opcode::SRem: return binary<arith::RemSIOp>();
  case Opcode::Shl: return binary<arith::ShLIOp>();
  case Opcode::LShr: return binary<arith::ShRUIOp>();
  case Opcode::AShr: return binary<arith::ShRSIOp>();
  case Opcode::And: return binary<arith::AndIOp>();
  case Opcode::Or: return binary<arith::OrIOp>();
  case Opcode::Xor: return binary<arith::XOrIOp>();
  case Opcode::FAdd: return real<arith::AddFOp>();
  case Opcode::FSub: return real<arith::SubFOp>();
  case Opcode::FMul: return real<arith::MulFOp>();
  case Opcode::FDiv: return real<arith::DivFOp>();
  case Opcode::FRem: return real<arith::RemFOp>();
  case Opcode::Trunc: return convert<arith::TruncIOp>();
  case Opcode::ZExt: return convert<arith::ExtUIOp>();
  case Opcode::SExt: return convert<arith::ExtSIOp>();
  case Opcode::FPToUI: return convert<arith::FPToUIOp>();
  case Opcode::FPToSI: return convert<arith::FPToSIOp>();
  case Opcode::UIToFP: return convert<arith::UIToFPOp>();
  case Opcode::SIToFP: return convert<arith::SIToFPOp>();
  case Opcode::FPTrunc: return convert<arith::TruncFOp>();
  case Opcode::FPExt: return convert<arith::ExtFOp>();
  case Opcode::BitCast: return reinterpret();
  case Opcode::ICmp: case Opcode::FCmp: return compare();
  case Opcode::ExtractElement: case Opcode::InsertElement: return accessLane();
  case Opcode::ShuffleVector: return shuffle();
  // clang-format on
  case Opcode::FNeg:
    return arith::NegFOp::create(builder, get(0),
                                 getFastMathFlags(instruction));
  default:
    return nullptr;
  }
}

} // namespace

Value translateArithmetic(FunctionImporter &function,
                          llvm::Instruction &instruction, Type type) {
  return Arithmetic(function, instruction, type).translate();
}

} // namespace mlir::hlslres::importer
