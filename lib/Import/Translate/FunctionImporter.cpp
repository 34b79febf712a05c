// Imports a function's instructions, constants and pointer roots.

#include "FunctionImporter.h"

#include "Import/Prepare/Operations.h"
#include "Utils/Math/Integers.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IntrinsicInst.h"

namespace mlir::hlslres::importer {

FunctionImporter::FunctionImporter(ModuleImporter &module,
                                   llvm::Function &input, func::FuncOp output)
    : module(module), builder(output.getLoc(), output.getContext()),
      input(input), output(output), prologue(output.getContext()) {}

Value FunctionImporter::getConstant(TypedAttr value) {
  Value &constant = constants[value];
  if (!constant)
    constant = arith::ConstantOp::create(prologue, output.getLoc(), value);
  return constant;
}

Value FunctionImporter::getIndex(llvm::Value *index, bool isSigned) {
  if (auto *number = dyn_cast<llvm::ConstantInt>(index))
    return getWord(number->getValue().sextOrTrunc(32).getSExtValue());
  if (isa<llvm::Constant>(index))
    return getWord(0);
  if (isa<llvm::ZExtInst, llvm::SExtInst>(index) &&
      cast<llvm::User>(index)->getOperand(0)->getType()->isIntegerTy(32))
    return get(cast<llvm::User>(index)->getOperand(0));
  return extendOrTruncate(builder, builder.getLoc(), get(index),
                          builder.getI32Type(), isSigned);
}

static TypedAttr convertScalar(llvm::Constant *constant, Type type) {
  if (auto *number = dyn_cast_if_present<llvm::ConstantInt>(constant))
    return IntegerAttr::get(type, number->getValue());
  if (auto *real = dyn_cast_if_present<llvm::ConstantFP>(constant))
    return FloatAttr::get(type, real->getValue());
  // Unlike poison, undef may be masked off, so it needs some value.
  return isa_and_present<llvm::UndefValue>(constant)
             ? Builder(type.getContext()).getZeroAttr(type)
             : nullptr;
}

/// Takes the type of each leaf from the front of `types`.
LogicalResult FunctionImporter::appendConstant(llvm::Constant *constant,
                                               ArrayRef<Type> &types,
                                               Values &leaves) {
  llvm::Type *whole = constant->getType();
  if (whole->isAggregateType()) {
    if (types.empty() || module.layout.getTypeAllocSize(whole) == 0)
      return success();
    for (unsigned index = 0;
         llvm::Constant *part = constant->getAggregateElement(index); ++index)
      if (failed(appendConstant(part, types, leaves)))
        return failure();
    return success();
  }
  if (ir::isPadding(whole))
    return success();
  Type type = types.consume_front();
  if (isa<ResourceType>(type) || isa<llvm::PoisonValue>(constant)) {
    leaves.push_back(ub::PoisonOp::create(prologue, output.getLoc(), type));
    return success();
  }
  SmallVector<Attribute> lanes;
  for (unsigned lane = 0; lane < std::max(getNumParts(type), 1U); ++lane)
    lanes.push_back(convertScalar(
        whole->isVectorTy() ? constant->getAggregateElement(lane) : constant,
        getElementTypeOrSelf(type)));
  if (llvm::is_contained(lanes, nullptr))
    return emitError() << "constant expressions are not supported";
  auto vector = dyn_cast<VectorType>(type);
  leaves.push_back(getConstant(cast<TypedAttr>(
      vector ? DenseElementsAttr::get(vector, lanes) : lanes[0])));
  return success();
}

LogicalResult FunctionImporter::prepareOperand(llvm::Value *value) {
  auto *constant = dyn_cast<llvm::Constant>(value);
  if (!constant || value->getType()->isPointerTy() || values.contains(value))
    return success();
  SmallVector<Type, 1> types;
  if (failed(module.convertTypes(value, value->getType(), builder.getLoc(),
                                 types)))
    return failure();
  ArrayRef<Type> rest = types;
  Values leaves;
  // Clang leaves a bit cast between vectors of other lengths as an expression.
  if (isa<llvm::ConstantExpr>(constant) ||
      constant->containsConstantExpression())
    constant = llvm::ConstantFoldConstant(constant, module.layout);
  if (failed(appendConstant(constant, rest, leaves)))
    return failure();
  values[value] = std::move(leaves);
  return success();
}

void FunctionImporter::adaptPoison(Values &leaves, TypeRange types) {
  for (auto [value, type] : llvm::zip(leaves, types))
    if (value.getType() != type && value.getDefiningOp<ub::PoisonOp>())
      value = ub::PoisonOp::create(builder, value.getLoc(), type);
}

FailureOr<Root> FunctionImporter::getRoot(llvm::Value *pointer) {
  if (auto known = variables.find(pointer); known != variables.end())
    return known->second;
  Root root;
  Location location = builder.getLoc();
  if (isa<llvm::AllocaInst>(pointer)) {
    FailureOr<const Shape *> shape = module.getVariableShape(pointer, location);
    if (failed(shape))
      return failure();
    root.shape = *shape;
    root.value =
        VariableOp::create(prologue, location,
                           RefType::get(builder.getContext(), root.shape->type,
                                        MemorySpace::Local));
    return variables[pointer] = root;
  }

  if (auto *global = dyn_cast<llvm::GlobalVariable>(pointer)) {
    FailureOr<GlobalInfo> info = module.getGlobal(global, location);
    if (failed(info))
      return failure();
    root.shape = info->shape;
    if (info->systemValue) {
      root.kind = Root::System;
      root.value = SystemValueOp::create(builder, *info->systemValue);
    } else if (auto variable = dyn_cast<GlobalOp>(info->symbol)) {
      root.value = AddressOfOp::create(builder, variable);
    } else if (auto resource = dyn_cast<ResourceOp>(info->symbol)) {
      root.kind = Root::Buffer;
      root.value = createHandle(builder, resource);
      if (info->member)
        root.path.push_back(builder.getI64IntegerAttr(*info->member));
    } else {
      root.kind = Root::Stage;
      root.variable = cast<StageVariableOp>(info->symbol);
    }
    return root;
  }

  StringRef name = ir::getOperationName(pointer);
  auto *call = dyn_cast<llvm::CallInst>(pointer);
  bool isElement =
      call && name == "resource.getpointer" && ir::hasSignature(*call, "hn");
  if (!isElement && !(call && name == "resource.getbasepointer" &&
                      ir::hasSignature(*call, "h")))
    return emitError() << "cannot tell what this pointer points to";
  FailureOr<HandleInfo> info =
      module.getHandleInfo(call->getArgOperand(0), location);
  if (failed(info))
    return failure();
  if (failed(prepareOperand(call->getArgOperand(0))))
    return failure();
  root.shape = info->element;
  root.value = get(call->getArgOperand(0));
  root.kind = isa<TextureType>(info->type)       ? Root::Texture
              : isa<TypedBufferType>(info->type) ? Root::TypedBuffer
              : isa<RawBufferType>(info->type)   ? Root::RawBuffer
                                                 : Root::Buffer;
  if ((!root.shape && root.kind != Root::RawBuffer) ||
      isElement == isa<ConstantBufferType>(info->type) ||
      (isElement && root.kind != Root::Texture &&
       call->getArgOperand(1)->getType()->isVectorTy()))
    return emitError() << "this pointer does not fit " << info->type;
  if (isElement && failed(prepareOperand(call->getArgOperand(1))))
    return failure();
  if (isElement)
    root.path.push_back(root.kind == Root::Texture
                            ? get(call->getArgOperand(1))
                            : getIndex(call->getArgOperand(1)));
  return root;
}

FailureOr<Values>
FunctionImporter::translateAggregate(llvm::Instruction &instruction) {
  auto *insert = dyn_cast<llvm::InsertValueInst>(&instruction);
  ArrayRef<unsigned> indices =
      insert ? insert->getIndices()
             : cast<llvm::ExtractValueInst>(instruction).getIndices();
  // Parts of a value that has been imported are within the limits.
  auto countLeaves = [&](llvm::Type *type) {
    return module.getLeaves(type, builder.getLoc())->size();
  };
  llvm::Type *type = instruction.getOperand(0)->getType();
  size_t first = 0;
  for (unsigned index : indices) {
    if (type->isArrayTy())
      first += index * countLeaves(type->getArrayElementType());
    else
      for (llvm::Type *before : type->subtypes().take_front(index))
        first += countLeaves(before);
    type = type->getContainedType(type->isArrayTy() ? 0 : index);
  }
  const Values &whole = getLeaves(instruction.getOperand(0));
  if (!insert)
    return Values(ArrayRef(whole).slice(first, countLeaves(type)));
  Values result = whole;
  llvm::copy(getLeaves(instruction.getOperand(1)), result.begin() + first);
  return result;
}

FailureOr<Values>
FunctionImporter::translateFunctionCall(llvm::CallInst &call) {
  llvm::Function *callee = call.getCalledFunction();
  if (!callee)
    return emitError() << "calls through a pointer, or with the wrong type, "
                          "are not supported";
  StringRef name = ir::getOperationName(callee);
  if (name == "load.input" || name == "store.output")
    return emitError()
           << "the DXIL triple's IR does not keep a stage's signature; "
              "compile the HLSL itself, or IR for the SPIR-V triple";
  if (!name.empty() || callee->getName().starts_with("llvm."))
    return emitError()
           << "unknown intrinsic, or one with unexpected operands: '"
           << ir::getOriginalName(*callee) << "'";
  FailureOr<func::FuncOp> imported =
      module.getFunction(callee, builder.getLoc());
  if (failed(imported))
    return failure();
  Values operands;
  for (llvm::Value *operand : call.args()) {
    if (isa<llvm::AllocaInst>(operand) && !callee->isDeclaration()) {
      FailureOr<Root> variable = getRoot(operand);
      if (failed(variable))
        return failure();
      operands.push_back(variable->value);
      continue;
    }
    if (operand->getType()->isPointerTy())
      return emitError()
             << "'" << ir::getSourceName(*callee)
             << "' takes a reference, so it must be defined in this module";
    llvm::append_range(operands, getLeaves(operand));
  }
  adaptPoison(operands, imported->getArgumentTypes());
  return Values(
      func::CallOp::create(builder, *imported, operands).getResults());
}

FailureOr<Values> FunctionImporter::translate(llvm::Instruction &instruction,
                                              ArrayRef<Type> types) {
  if (ir::getAccessedPointer(instruction))
    return translateAccess(*this, instruction, types);
  if (isa<llvm::InsertValueInst, llvm::ExtractValueInst>(instruction))
    return translateAggregate(instruction);
  if (auto *call = dyn_cast<llvm::CallInst>(&instruction)) {
    StringRef name = ir::getOperationName(call);
    std::optional<Values> results =
        name.consume_front("resource.")
            ? translateResourceCall(*this, *call, name, types)
            : translateCall(*this, *call, types);
    return results ? FailureOr<Values>(*results) : translateFunctionCall(*call);
  }
  if (llvm::none_of(instruction.operands(), [](llvm::Value *operand) {
        return operand->getType()->isPointerTy();
      })) {
    if (isa<llvm::FreezeInst>(instruction))
      return Values(getLeaves(instruction.getOperand(0)));
    if (isa<llvm::SelectInst>(instruction)) {
      Values whenTrue = getLeaves(instruction.getOperand(1));
      Values whenFalse = getLeaves(instruction.getOperand(2));
      adaptPoison(whenTrue, types);
      adaptPoison(whenFalse, types);
      for (auto [result, other] : llvm::zip(whenTrue, whenFalse))
        result = arith::SelectOp::create(
            builder, get(instruction.getOperand(0)), result, other);
      return whenTrue;
    }
    if (isa<llvm::BitCastInst>(instruction))
      module.uses16BitTypes |=
          instruction.getType()->getScalarType()->isHalfTy() ||
          instruction.getOperand(0)->getType()->getScalarType()->isHalfTy();
    if (Value result = types.size() == 1
                           ? translateArithmetic(*this, instruction, types[0])
                           : nullptr)
      return Values{result};
  }
  return emitError() << "this '" << instruction.getOpcodeName()
                     << "' is not supported";
}

/// Whether the instruction only advises the optimiser.
static bool isHint(const llvm::Instruction &instruction) {
  auto *call = dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call && call->getType()->isVoidTy() &&
         (call->isAssumeLikeIntrinsic() ||
          call->getIntrinsicID() == llvm::Intrinsic::donothing);
}

LogicalResult
FunctionImporter::importInstruction(llvm::Instruction &instruction) {
  // A pointer is taken apart where it is accessed.
  if (isa<llvm::PHINode>(instruction) || isHint(instruction) ||
      (instruction.getType()->isPointerTy() &&
       (!instruction.mayHaveSideEffects() ||
        isa<llvm::IntrinsicInst>(instruction))))
    return success();
  builder.setLoc(module.getLocation(
      ir::getPosition(instruction.getDebugLoc().get()), builder.getLoc()));
  if (instruction.isTerminator())
    return translateTerminator(instruction);
  for (llvm::Value *operand : instruction.operands())
    if (failed(prepareOperand(operand)))
      return failure();
  SmallVector<Type, 1> types;
  if (failed(module.convertTypes(&instruction, instruction.getType(),
                                 builder.getLoc(), types)))
    return failure();
  FailureOr<Values> results = translate(instruction, types);
  if (failed(results))
    return failure();
  adaptPoison(*results, types);
  if (!llvm::equal(ValueRange(*results).getTypes(), types))
    return emitError() << "this '" << instruction.getOpcodeName()
                       << "' should give (" << types << "), but gives ("
                       << ValueRange(*results).getTypes() << ")";
  if (!types.empty() || !instruction.use_empty())
    values[&instruction] = std::move(*results);
  return success();
}

} // namespace mlir::hlslres::importer
