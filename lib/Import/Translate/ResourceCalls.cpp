// Imports the calls that make handles or take them.

#include "FunctionImporter.h"
#include "Import/Memory/Bits.h"
#include "Import/Prepare/Operations.h"

namespace mlir::hlslres::importer {

Value createHandle(ImplicitLocOpBuilder &builder, ResourceOp resource,
                   Value index) {
  BindingAttr written = resource.getSourceRegisterAttr();
  if (written && written.getNumber())
    return HandleFromBindingOp::create(builder, resource, index);
  return HandleFromImplicitBindingOp::create(builder, resource, index);
}

namespace {

/// Each method returns nothing if the call is not what its name promises.
class ResourceCall {
public:
  ResourceCall(FunctionImporter &function, llvm::CallInst &call,
               ArrayRef<Type> types)
      : function(function), builder(function.builder), call(call),
        types(types) {}

  std::optional<Values> translateHandle(StringRef name);
  std::optional<Values> translateBuffer(StringRef name);
  std::optional<Values> translateTexture(StringRef name, TextureType texture);

private:
  bool has(StringRef signature) const {
    return ir::hasSignature(call, signature);
  }
  Value get(unsigned operand) {
    return function.get(call.getArgOperand(operand));
  }
  /// Clang passes zeros where the source has no offset.
  Value getOffset(unsigned operand) {
    auto *constant = dyn_cast<llvm::Constant>(call.getArgOperand(operand));
    return constant && constant->isNullValue() ? nullptr : get(operand);
  }
  /// The texture's type may have more components than the call wants.
  Value fitResult(Value texel);
  std::optional<Values> sample(StringRef name, TextureType texture);
  std::optional<Values> getDimensions(StringRef name, TextureType texture);

  FunctionImporter &function;
  ImplicitLocOpBuilder &builder;
  llvm::CallInst &call;
  ArrayRef<Type> types;
};

Value ResourceCall::fitResult(Value texel) {
  if (types.empty() ||
      getElementTypeOrSelf(texel) != getElementTypeOrSelf(types[0]))
    return texel;
  Bits bits(builder);
  int64_t laneBits = getElementTypeOrSelf(texel).getIntOrFloatBitWidth();
  bits.add(0, laneBits, texel);
  return bits.read(0, laneBits, types[0]);
}

std::optional<Values> ResourceCall::translateHandle(StringRef name) {
  if (name == "nonuniformindex" && has("i"))
    return Values{NonUniformOp::create(builder, get(0))};
  // A counter goes where its buffer goes.
  if (name.starts_with("counterhandlefrom") &&
      has(name.ends_with("heap") ? "h" : "hii"))
    return Values{get(0)};
  ResourceOp resource = ir::Declarations::isHandleCall(&call)
                            ? function.module.getResource(call)
                            : nullptr;
  if (!resource)
    return std::nullopt;
  Value index = resource.isArray() ? get(resource.isHeap() ? 0 : 3) : nullptr;
  return Values{createHandle(builder, resource, index)};
}

std::optional<Values> ResourceCall::translateBuffer(StringRef name) {
  if (name == "getdimensions.x" && has("h"))
    return Values{BufferSizeOp::create(builder, get(0))};
  if (name == "getstride" && has("h"))
    return Values{BufferStrideOp::create(builder, get(0))};
  if (name == "updatecounter" && has("hc"))
    return Values{BufferUpdateCounterOp::create(
        builder,
        cast<llvm::ConstantInt>(call.getArgOperand(1))->isNegative()
            ? CounterDirection::Decrement
            : CounterDirection::Increment,
        get(0))};
  if (name == "ismapped" && has("hi"))
    return Values{BufferIsMappedOp::create(builder, get(0), get(1))};
  return std::nullopt;
}

std::optional<Values> ResourceCall::sample(StringRef name,
                                           TextureType texture) {
  bool isClamped = name.consume_back(".clamp");
  bool compares = name.consume_front("cmp");
  StringRef own = name == "grad"                      ? "ff"
                  : name == "bias" || name == "level" ? "F"
                                                      : "";
  bool isLevelZero = compares && name == "levelzero";
  if ((own.empty() && !name.empty() && !isLevelZero) ||
      !has(("hhf" + Twine(compares ? "F" : "") + own + "n" +
            (isClamped ? "F" : ""))
               .str()))
    return std::nullopt;
  unsigned next = 3;
  auto take = [&](bool isPresent) { return isPresent ? get(next++) : nullptr; };
  Value compare = take(compares), bias = take(name == "bias");
  Value level = isLevelZero ? function.getZero(builder.getF32Type())
                            : take(name == "level");
  Value ddx = take(name == "grad"), ddy = take(name == "grad");
  Value offset = getOffset(next++), clamp = take(isClamped);
  return Values{fitResult(TextureSampleOp::create(
      builder, compares ? builder.getF32Type() : texture.getElementType(),
      get(0), get(1), get(2), compare, bias, level, ddx, ddy, offset, clamp))};
}

std::optional<Values> ResourceCall::getDimensions(StringRef name,
                                                  TextureType texture) {
  bool hasLevels = name.consume_front("levels."),
       hasSamples = name.consume_front("ms.");
  if (!has(hasLevels ? "hi" : "h") || types.size() != 1 ||
      !detail::isWords(types[0]))
    return std::nullopt;
  bool hasMips =
      !texture.isMultisampled() && !texture.has(ResourceFlags::Writable);
  int64_t extents = texture.getNumCoordinates() - texture.isCube();
  Type word = builder.getI32Type();
  Value size = TextureSizeOp::create(
      builder, extents == 1 ? word : VectorType::get(extents, word), get(0),
      hasLevels && hasMips ? get(1) : nullptr);
  Bits all(builder), result(builder);
  all.add(0, 32, size);
  for (size_t axis = 0; axis < name.size(); ++axis)
    result.add(32 * axis, 32, all.read(32 * axis, 32, word));
  if (hasSamples)
    result.add(32 * name.size(), 32,
               TextureSampleCountOp::create(builder, get(0)));
  else if (hasLevels)
    result.add(32 * name.size(), 32,
               hasMips ? TextureMipCountOp::create(builder, get(0))
                       : function.getWord(1));
  return Values{result.read(0, 32, types[0])};
}

std::optional<Values> ResourceCall::translateTexture(StringRef name,
                                                     TextureType texture) {
  if (name.consume_front("sample"))
    return sample(name, texture);
  if (name.consume_front("getdimensions."))
    return getDimensions(name, texture);
  if (name.starts_with("calculate.lod") && has("hhf"))
    return Values{TextureCalculateLodOp::create(builder, get(0), get(1), get(2),
                                                name.ends_with(".unclamped"))};
  if (name == "load.level" && has("hnin")) {
    bool isMultisampled = texture.isMultisampled();
    bool hasMips = !isMultisampled && !texture.has(ResourceFlags::Writable);
    return Values{fitResult(TextureLoadOp::create(
        builder, texture.getElementType(), get(0), get(1),
        hasMips ? get(2) : nullptr, isMultisampled ? get(2) : nullptr,
        getOffset(3)))};
  }
  // Only the DXIL triple's comparison has a component.
  bool compares = name == "gather.cmp";
  bool hasComponent =
      compares ? has("hhfFcn") : name == "gather" && has("hhfcn");
  if (types.size() != 1 || !(hasComponent || (compares && has("hhfFn"))))
    return std::nullopt;
  unsigned last = call.arg_size() - 1;
  return Values{TextureGatherOp::create(
      builder, types[0], get(0), get(1), get(2),
      hasComponent ? cast<llvm::ConstantInt>(call.getArgOperand(last - 1))
                         ->getZExtValue()
                   : 0,
      compares ? get(3) : nullptr, getOffset(last))};
}

} // namespace

std::optional<Values> translateResourceCall(FunctionImporter &function,
                                            llvm::CallInst &input,
                                            StringRef name,
                                            ArrayRef<Type> types) {
  ResourceCall call(function, input, types);
  if (std::optional<Values> handle = call.translateHandle(name))
    return handle;
  if (input.arg_empty() || !ir::isHandle(input.getArgOperand(0)->getType()))
    return std::nullopt;
  auto texture =
      dyn_cast<TextureType>(function.get(input.getArgOperand(0)).getType());
  return texture ? call.translateTexture(name, texture)
                 : call.translateBuffer(name);
}

} // namespace mlir::hlslres::importer
