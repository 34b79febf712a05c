// The builtins that only Vulkan has.

#include "Invocation.h"

namespace mlir::hlslres::frontend {
namespace {

using C = Invocation &;

Value loadSubpass(C c) {
  Value texel = SubpassLoadOp::create(
      c.b, cast<ResourceType>(c.handle.getType()).getElementType(), c.handle,
      c.x);
  return c.expr.type->scalar == Scalar::Bool ? c.b.isNonZero(texel) : texel;
}

/// The alignment is the last argument, if the call has it.
Place getAddressed(C c, TypePtr type) {
  constexpr uint32_t byDefault = 4;
  return c.lowering.getAddressed(
      c.x, type,
      c.find("alignment")
          ? c.getConstant(c.expr.operands.size() - 1).value_or(byDefault)
          : byDefault);
}

Value loadFromAddress(C c) {
  return c.setResult(c.lowering.preserve(getAddressed(c, c.expr.type)));
}

Value storeToAddress(C c) {
  c.lowering.copy(*c.find("value"), getAddressed(c, c.expr.parameterTypes[1]));
  return {};
}

Value readClock(C c) {
  constexpr int32_t shaderClock = 5055, opReadClock = 5056;
  constexpr uint32_t device = 1, subgroup = 3;
  if (uint32_t scope = c.getConstant(0).value_or(device);
      scope != device && scope != subgroup)
    return c.refuse("the scope of 'vk::ReadClock' is 'vk::DeviceScope' or "
                    "'vk::SubgroupScope'");
  SPIRVRequireOp::create(c.b, c.b.getDenseI32ArrayAttr(shaderClock), {}, {});
  return SPIRVInstructionOp::create(c.b, c.getResultType(), opReadClock, {},
                                    c.b.getArrayAttr(c.b.getUnitAttr()), c.x)
      .getResult();
}

Value addSpecializedMode(C c) {
  SmallVector<Attribute> layout{
      c.b.getI32IntegerAttr(c.getConstant(0).value_or(0))};
  SmallVector<Value> values;
  for (unsigned index : llvm::seq<unsigned>(1, c.expr.operands.size())) {
    values.push_back(c.getWhole(index).get());
    layout.push_back(c.b.getUnitAttr());
  }
  SPIRVInstructionOp::create(c.b, Type(), SPIRVInstructionOp::executionModeId,
                             {}, c.b.getArrayAttr(layout), values);
  return {};
}

template <bool ByIds>
Value addExecutionMode(C c) {
  if (ByIds && !llvm::all_of(c.expr.operands, std::mem_fn(&Expr::isConstant)))
    return addSpecializedMode(c);
  SmallVector<int32_t> words;
  for (unsigned index : llvm::seq(c.expr.operands.size()))
    words.push_back(c.getConstant(index).value_or(0));
  SPIRVRequireOp::create(c.b, {}, {}, c.b.getDenseI32ArrayAttr(words), ByIds);
  return {};
}

Value printMessage(C c) {
  constexpr uint32_t debugPrintf = 1;
  const Expr *format = findString(*c.expr.operands[0]);
  if (!c.lowering.source.isForVulkan() || !format)
    return c.refuse("'printf' needs Vulkan, and a literal for its format");
  SmallVector<Attribute> layout{c.b.getStringAttr(format->text)};
  SmallVector<Value> values;
  for (unsigned index : llvm::seq<unsigned>(1, c.expr.operands.size())) {
    TypePtr type = c.expr.parameterTypes[index];
    if (!type->isNumeric() || type->is(SourceType::Matrix))
      return c.refuse("'printf' cannot show '" + type->str() + "'");
    Scalar shown = type->scalar == Scalar::Bool           ? Scalar::UInt
                   : type->scalar == Scalar::LiteralInt   ? Scalar::Int
                   : type->scalar == Scalar::LiteralFloat ? Scalar::Float
                                                          : type->scalar;
    values.push_back(
        c.b.convertLanes(c.getWhole(index).get(), type->scalar, shown));
    layout.push_back(c.b.getUnitAttr());
  }
  SPIRVInstructionOp::create(c.b, Type(), debugPrintf,
                             c.b.getStringAttr("NonSemantic.DebugPrintf"),
                             c.b.getArrayAttr(layout), values);
  return {};
}

template <TextureKind Kind>
constexpr bool isSubpass(const ObjectClass &object) {
  return object.family == ObjectClass::SubpassInput && object.kind == Kind;
}

// clang-format off
constexpr Builtin vulkanBuiltins[] = {
  {"SubpassLoad", "E ()", Scalars::Any, loadSubpass, Traits::PixelOnly, 0, isSubpass<TextureKind::Texture2D>},
  {"SubpassLoad", "E (int sample)", Scalars::Any, loadSubpass, Traits::PixelOnly, 0,
   isSubpass<TextureKind::Texture2DMS>},
  {"vk::RawBufferLoad", "A (uint64_t address[, uint alignment])", Scalars::Any, loadFromAddress},
  {"vk::RawBufferStore", "void (uint64_t address, A value[, uint alignment])", Scalars::Any, storeToAddress,
   Traits::Effects},
  {"vk::ReadClock", "uint64_t (uint scope)", Scalars::Any, readClock, Traits::Effects},
  {"vk::ext_execution_mode", "void (uint mode[, uint a, uint b, uint c])", Scalars::Any, addExecutionMode<false>,
   Traits::Effects},
  {"vk::ext_execution_mode_id", "void (uint mode, uint a[, uint b, uint c])", Scalars::Any, addExecutionMode<true>,
   Traits::Effects},
  {"printf", "void (string format[, any a, any b, any c, any d, any e, any f, any g, any h, "
   "any i, any j, any k, any l, any m, any n, any o, any p])", Scalars::Any, printMessage, Traits::Effects},
};
// clang-format on

} // namespace

BuiltinFamily getVulkanBuiltins() {
  return {"Only for Vulkan", vulkanBuiltins};
}

} // namespace mlir::hlslres::frontend
