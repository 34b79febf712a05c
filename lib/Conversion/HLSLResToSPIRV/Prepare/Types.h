// The spirv types of variables and resources.

#ifndef HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_TYPES_H
#define HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_TYPES_H

#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "llvm/ADT/StringSet.h"

#include <map>

namespace mlir::hlslres::spirv_lowering {

/// A scalar or vector as a value; null if SPIR-V has no such type.
Type convertValueType(Type type);

/// Only a pointer to a storage buffer can be kept in a variable.
bool canStoreHandle(Type handle);

/// The scalars that an image's texel is made of, signless. Doubles and pairs of
/// 64-bit integers are words, as in Direct3D.
Type getTexelType(Type element);

/// Every conversion gives null for a type that SPIR-V cannot express.
class TypeLowering {
public:
  explicit TypeLowering(const ConvertHLSLResToSPIRVPassOptions &options)
      : options(options) {}

  /// Vulkan needs a format on the images of an atomic operation.
  void noteAtomicUse(Type handle) { atomicHandles.insert(handle); }
  /// A block is named after the first declaration that has its type.
  void noteDeclaration(ResourceOp resource) {
    declarations.try_emplace(resource.getType(), resource);
  }

  spirv::PointerType convertHandle(ResourceType type);
  spirv::PointerType convertReference(RefType type);
  Type convertInline(SPIRVType type, unsigned depth = 0);
  /// A struct or an array as a variable holds it.
  Type convertAggregate(Type type) { return convertMemory(type, nullptr, 0); }
  /// A pointer to the block that holds a counter.
  spirv::PointerType getCounter(MLIRContext *context);

  /// For a constant or structured buffer.
  Layout &getLayout(ResourceType buffer);

  /// Whether a step into `type` selects the whole of it in the spirv type.
  bool isStepDropped(Type type, Layout *layout) const;

  /// The value of `spirv_ext::structNamesAttrName`.
  ArrayRef<NamedAttribute> getStructNames() const { return structNames; }
  /// The value of `spirv_ext::inlineTypesAttrName`.
  ArrayRef<NamedAttribute> getInlineTypes() const { return inlineTypes; }

private:
  Type convertMemory(Type type, Layout *layout, unsigned depth);
  Type convertArray(Type type, Layout *layout, unsigned depth);
  Type convertStruct(StructType type, Layout *layout, unsigned depth,
                     StringAttr blockName = {});
  StringAttr nameBlock(ResourceType type) const;
  Type convertStorageBlock(ResourceType type);
  Type convertImage(ResourceType type);
  spirv::ImageFormat guessFormat(ResourceType type) const;
  Type getNamedStruct(ArrayRef<Attribute> names, ArrayRef<Type> members,
                      ArrayRef<uint32_t> offsets, bool isBlock,
                      bool isReadOnly = false);

  const ConvertHLSLResToSPIRVPassOptions &options;
  DenseSet<Type> atomicHandles;
  DenseMap<Type, ResourceOp> declarations;
  std::map<LayoutRules, Layout> layouts;
  DenseMap<std::pair<Type, Layout *>, Type> memoryTypes;
  DenseMap<Type, spirv::PointerType> handleTypes;
  spirv::PointerType counter;
  /// The next suffix to try for each struct name.
  llvm::StringMap<unsigned> suffixes;
  SmallVector<NamedAttribute> structNames, inlineTypes;
};

} // namespace mlir::hlslres::spirv_lowering

#endif // HLSLRES_LIB_CONVERSION_HLSLRESTOSPIRV_PREPARE_TYPES_H
