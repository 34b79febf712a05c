// Registers what the dialect holds.

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"

#include "HLSLRes/Dialect/HLSLRes/KernelArgument.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/CompilationInterfaces.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
using namespace mlir::hlslres;

#include "HLSLRes/Dialect/HLSLRes/Dialect.cpp.inc"

namespace {

struct AlwaysInline : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

struct StructAliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Type type, raw_ostream &stream) const final {
    auto record = dyn_cast<StructType>(type);
    if (!record)
      return AliasResult::NoAlias;
    // A dot would make the alias read as a dialect's type.
    StringRef name = record.getName();
    if (name.empty() || !llvm::isAlpha(name.front()))
      stream << "struct";
    for (char letter : name)
      stream << (llvm::isAlnum(letter) ? letter : '_');
    return AliasResult::FinalAlias;
  }
};

} // namespace

void HLSLResDialect::initialize() {
  registerAttributes();
  registerTypes();
  registerBytecodeVersion();
  addOperations<
#define GET_OP_LIST
#include "HLSLRes/Dialect/HLSLRes/Ops.cpp.inc"
      >();
  addInterfaces<AlwaysInline, StructAliases>();
  declarePromisedInterface<gpu::TargetAttrInterface, TargetAttr>();
}

Operation *HLSLResDialect::materializeConstant(OpBuilder &builder,
                                               Attribute value, Type type,
                                               Location loc) {
  if (auto poison = dyn_cast<ub::PoisonAttr>(value))
    return ub::PoisonOp::create(builder, loc, type, poison);
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

static bool isDecoration(Attribute value) {
  if (auto items = dyn_cast<ArrayAttr>(value))
    return items.size() > 1 && isa<IntegerAttr>(items[0]) &&
           (llvm::all_of(items, llvm::IsaPred<IntegerAttr>) ||
            llvm::all_of(llvm::drop_begin(items), llvm::IsaPred<StringAttr>));
  auto words = dyn_cast<DenseI32ArrayAttr>(value);
  return words && !words.empty();
}

LogicalResult HLSLResDialect::verifyOperationAttribute(Operation *op,
                                                       NamedAttribute named) {
  Attribute value = named.getValue();
  auto require = [&](bool holds, StringRef expected) -> LogicalResult {
    if (holds)
      return success();
    return op->emitError() << named.getName() << " must be " << expected
                           << ", but it is " << value << " on '"
                           << op->getName() << "'";
  };
  if (named.getName() == argumentOfAttrName)
    return require(isa<ResourceOp>(op) && isa<StringAttr>(value),
                   "a string on a resource");
  if (named.getName() == branchHintAttrName)
    return require(isa<BranchHintAttr>(value) &&
                       (op->getNumRegions() || op->getNumSuccessors()),
                   "a #hlslres.branch_hint on a branch");
  if (named.getName() == loopHintAttrName)
    return require(isa<LoopHintAttr>(value) &&
                       (op->getNumRegions() || op->getNumSuccessors() == 1),
                   "a #hlslres.loop_hint on a loop, or on a jump");
  if (named.getName() == linkNameAttrName)
    return require(isa<FunctionOpInterface>(op) && isa<StringAttr>(value),
                   "a string on a function");
  if (named.getName() == decorationsAttrName)
    return require(
        isa<ResourceOp, GlobalOp, StageVariableOp, SPIRVInstructionOp>(op) &&
            isa<ArrayAttr>(value) &&
            llvm::all_of(cast<ArrayAttr>(value), isDecoration),
        "a list of decorations on a declaration or an instruction");
  if (named.getName() == declarationAttrName)
    return require(isa<ResourceOp>(op) && isa<DeclarationAttr>(value),
                   "a #hlslres.declaration on a resource");
  if (named.getName() == sourceNameAttrName)
    return require(isa<StageVariableOp, SpecConstantOp>(op) &&
                       isa<StringAttr>(value),
                   "a string on a stage variable or a specialization constant");
  if (named.getName() == signedAttrName)
    return require(isa<SpecConstantOp>(op) && isa<UnitAttr>(value),
                   "a unit on a specialization constant");
  if (named.getName() != profileAttrName)
    return op->emitError("unknown attribute ") << named.getName();
  return require(op->hasTrait<OpTrait::SymbolTable>() &&
                     isa<ProfileAttr>(value),
                 "a #hlslres.profile on a module");
}

LogicalResult HLSLResDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                       unsigned index,
                                                       NamedAttribute named) {
  bool isByValue = named.getName() == byValueAttrName;
  if (!isByValue && named.getName() != resultAttrName)
    return success();
  Type type = cast<FunctionOpInterface>(op).getArgumentTypes()[index];
  auto reference = dyn_cast<RefType>(type);
  if (!reference || (isByValue && !isa<MatrixType>(reference.getPointeeType())))
    return op->emitError() << named.getName() << " needs a reference"
                           << (isByValue ? " to a matrix" : "") << ", not "
                           << type;
  return success();
}

void HLSLResDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  populateCanonicalizationPatterns(patterns);
}
