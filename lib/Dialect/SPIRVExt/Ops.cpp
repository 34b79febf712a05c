// Verifies the spirv.ext operations and adds them to the spirv dialect.

#include "HLSLRes/Dialect/SPIRVExt/Ops.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::spirv_ext;

static constexpr std::pair<OpaqueKind, StringLiteral> opaqueTypes[] = {
    {OpaqueKind::Sampler, "spirv_ext.sampler"},
    {OpaqueKind::RayQuery, "spirv_ext.ray_query"},
    {OpaqueKind::AccelerationStructure, "spirv_ext.acceleration_structure"}};

Type spirv_ext::getOpaqueType(MLIRContext *context, OpaqueKind kind) {
  const auto *found = llvm::find_if(
      opaqueTypes, [&](const auto &row) { return row.first == kind; });
  return spirv::StructType::getEmpty(context, found->second);
}

std::optional<OpaqueKind> spirv_ext::getOpaqueKind(Type type) {
  if (auto record = dyn_cast<spirv::StructType>(type))
    for (auto [kind, identifier] : opaqueTypes)
      if (record.getIdentifier() == identifier)
        return kind;
  return std::nullopt;
}

unsigned spirv_ext::getNumArguments(spirv::ImageOperands mask) {
  using spirv::ImageOperands;
  ImageOperands bare = ImageOperands::NonPrivateTexel |
                       ImageOperands::VolatileTexel |
                       ImageOperands::SignExtend | ImageOperands::ZeroExtend |
                       ImageOperands::Nontemporal;
  return llvm::popcount(static_cast<uint32_t>(bitEnumClear(mask, bare))) +
         bitEnumContainsAny(mask, ImageOperands::Grad);
}

static LogicalResult
verifyImageOperands(Operation *op, std::optional<spirv::ImageOperands> mask,
                    size_t numArguments) {
  unsigned expected = mask ? getNumArguments(*mask) : 0;
  if (numArguments != expected)
    return op->emitOpError("has ")
           << numArguments << " image operand arguments, but its mask names "
           << expected;
  return success();
}

static std::string describeOp(Operation *op, StringRef ifNull) {
  return op ? ("'" + op->getName().getStringRef() + "'").str() : ifNull.str();
}

LogicalResult SelectionMergeOp::verify() {
  Operation *next = (*this)->getNextNode();
  if (!isa_and_nonnull<spirv::BranchConditionalOp, spirv::SwitchOp>(next))
    return emitOpError("must stand just before a conditional branch or switch, "
                       "not before ")
           << describeOp(next, "the end of its block");
  StringRef rule = "needs one 'spirv.ext.MergeBlock' in another block, ";
  if (!(*this)->hasOneUse())
    return emitOpError(rule)
           << "but has " << llvm::range_size((*this)->getUses()) << " uses";
  Operation *user = *(*this)->user_begin();
  if (!isa<MergeBlockOp>(user))
    return emitOpError(rule) << "not '" << user->getName() << "'";
  if (user->getBlock() == (*this)->getBlock())
    return emitOpError(rule) << "not in its own";
  return success();
}

LogicalResult MergeBlockOp::verify() {
  if (!getSelection().getDefiningOp<SelectionMergeOp>())
    return emitOpError("needs the result of a 'spirv.ext.SelectionMerge', not ")
           << describeOp(getSelection().getDefiningOp(), "a block argument");
  return success();
}

#include "HLSLRes/Dialect/SPIRVExt/Interfaces.cpp.inc"

#define GET_OP_CLASSES
#include "HLSLRes/Dialect/SPIRVExt/Ops.cpp.inc"

template <typename... Ops>
static void addOps(spirv::SPIRVDialect &dialect) {
  (RegisteredOperationName::insert<Ops>(dialect), ...);
}

void spirv_ext::registerOps(DialectRegistry &registry) {
  registry.insert<spirv::SPIRVDialect>();
  registry.addExtension(+[](MLIRContext *context,
                            spirv::SPIRVDialect *dialect) {
    // An extension runs again whenever a registry is appended.
    if (RegisteredOperationName::lookup(TypeID::get<ArrayLengthOp>(), context))
      return;
    addOps<
#define GET_OP_LIST
#include "HLSLRes/Dialect/SPIRVExt/Ops.cpp.inc"
        >(*dialect);
  });
}
