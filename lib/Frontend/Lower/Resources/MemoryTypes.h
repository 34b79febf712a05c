// The types of hlslres that HLSL's types have in memory.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_MEMORYTYPES_H
#define HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_MEMORYTYPES_H

#include "Frontend/Lower/Code/Values.h"

namespace mlir::hlslres::frontend {

class MemoryTypes {
public:
  MemoryTypes(ValueBuilder &b, const FrontEndOptions &options, Source &source)
      : b(b), options(options), source(source) {}

  /// Null for a type of which this flavor keeps nothing.
  Type get(TypePtr type, Flavor flavor);
  /// As a variable holds it, even if it has no members.
  StructType getRecord(TypePtr type) {
    return getStruct(*type->record, Flavor::Variable).type;
  }
  /// The member that holds a field; -1 if none does.
  int getMember(const Variable &field, Flavor flavor);
  bool isRowMajor(TypePtr matrix, Flavor flavor = Flavor::Variable) const;

  /// `type` is an object's. Its coherence and normalization count only if
  /// `isDeclared`: a variable holds the handles of resources that differ in
  /// them.
  ResourceType getHandle(TypePtr type, bool isDeclared = false,
                         ImageFormat format = ImageFormat::Inferred,
                         ResourceFlags flags = ResourceFlags::None);

  /// Says what `vk::ext_type<number>` is; false if that is another type.
  bool defineInlineType(uint32_t number, SPIRVType type) {
    return definedTypes.try_emplace(number, type).first->second == type;
  }
  /// Is told the number of a `vk::ext_type` that has no definition yet.
  std::function<void(uint32_t)> reportUndefined;

  /// Of the innermost scalars of a type that is no struct.
  static ScalarFlags getScalarFlags(TypePtr type);

  struct Struct {
    StructType type;
    /// For each field, as `getMember` gives it.
    SmallVector<int> members;
  };
  const Struct &getStruct(const Record &record, Flavor flavor);

private:
  Type getInlineType(TypePtr type);
  Struct convert(const Record &record, Flavor flavor);

  ValueBuilder &b;
  const FrontEndOptions &options;
  Source &source;
  DenseMap<std::pair<const Record *, unsigned>, Struct> structs;
  std::map<uint32_t, SPIRVType> definedTypes;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_MEMORYTYPES_H
