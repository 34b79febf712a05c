// The generated definitions of all operations, and the helpers that they call.

#include "HLSLRes/Dialect/HLSLRes/Ops.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::hlslres;

static ParseResult parseRange(OpAsmParser &parser, IntegerAttr &range) {
  int64_t count = ResourceOp::unbounded;
  SMLoc loc = parser.getCurrentLocation();
  if (failed(parser.parseOptionalKeyword("unbounded"))) {
    if (parser.parseInteger(count))
      return failure();
    if (count == 0 || !llvm::isUInt<32>(count))
      return parser.emitError(loc, "expected 'unbounded' or a number from 1 "
                                   "to 4294967295, not ")
             << count;
  }
  range = parser.getBuilder().getI32IntegerAttr(int32_t(count));
  return success();
}

static void printRange(OpAsmPrinter &printer, Operation *, IntegerAttr range) {
  if (uint64_t count = range.getValue().getZExtValue())
    printer << count;
  else
    printer << "unbounded";
}

static ParseResult parseSharedType(OpAsmParser &parser, Type &first,
                                   Type &second) {
  ParseResult result = parser.parseType(first);
  second = first;
  return result;
}

static void printSharedType(OpAsmPrinter &printer, Operation *, Type first,
                            Type) {
  printer << first;
}

static ParseResult parsePrecision(OpAsmParser &parser,
                                  DerivativePrecisionAttr &precision) {
  StringRef word;
  if (succeeded(parser.parseOptionalKeyword(&word, {"coarse", "fine"})))
    precision = DerivativePrecisionAttr::get(
        parser.getContext(), *symbolizeDerivativePrecision(word));
  return success();
}

static void printPrecision(OpAsmPrinter &printer, Operation *,
                           DerivativePrecisionAttr precision) {
  if (precision)
    printer << ' ' << stringifyEnum(precision.getValue());
}

/// Whether a store in the shader can change what this resource holds.
static bool canChange(Operation *op, ResourceType type) {
  return type.has(ResourceFlags::Writable) ||
         (type.getResourceClass() == ResourceClass::SRV &&
          ProfileAttr::lookup(op).has(ProfileFlags::ResMayAlias));
}

static void
addAccessEffects(ResourceAccessOpInterface op, bool isVolatile,
                 bool isConvergent,
                 SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  const Access counting = Access::Increment | Access::Decrement;
  for (OpOperand &operand : op->getOpOperands()) {
    // A copy writes its variable if it reads the resource.
    if (isa<RefType>(operand.get().getType())) {
      if (op.getAccess(operand) == Access::Read)
        effects.emplace_back(MemoryEffects::Write::get(), &operand);
      else
        effects.emplace_back(MemoryEffects::Read::get(), &operand);
    }
    auto type = dyn_cast<ResourceType>(operand.get().getType());
    if (!type)
      continue;
    Access access = op.getAccess(operand);
    if (isVolatile || (bitEnumContainsAny(access, Access::Read | counting) &&
                       canChange(op, type)))
      effects.emplace_back(MemoryEffects::Read::get(), &operand);
    if (isVolatile || bitEnumContainsAny(access, Access::Write | counting))
      effects.emplace_back(MemoryEffects::Write::get(), &operand);
  }
  if (isConvergent)
    effects.emplace_back(MemoryEffects::Read::get(), ActiveLanes::get());
}

bool hlslres::isConvergent(Operation *op) {
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  SmallVector<MemoryEffects::EffectInstance, 2> onLanes;
  if (effects)
    effects.getEffectsOnResource(ActiveLanes::get(), onLanes);
  return !onLanes.empty() || isa<BarrierOp>(op);
}

#define GET_OP_CLASSES
#include "HLSLRes/Dialect/HLSLRes/Ops.cpp.inc"
