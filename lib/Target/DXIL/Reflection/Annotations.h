// The types of buffers, with the names and offsets that reflection reads.

#ifndef HLSLRES_LIB_TARGET_DXIL_REFLECTION_ANNOTATIONS_H
#define HLSLRES_LIB_TARGET_DXIL_REFLECTION_ANNOTATIONS_H

#include "Target/DXIL/Bitcode/Program.h"
#include "Target/DXIL/Shader.h"

namespace mlir::hlslres::dxil {

class TypeAnnotations {
public:
  explicit TypeAnnotations(typed::Program &program) : program(program) {}

  /// The type of one resource, which must have `variables`.
  const typed::Type *getBuffer(ResourceOp resource);

  /// Adds `!dx.typeAnnotations` for the types that have been asked for.
  void finish();

private:
  bool hasHostLayout(VariableAttr variable);
  const typed::Type *getType(VariableAttr variable);
  const typed::Type *getStruct(StringRef name, ArrayAttr members,
                               uint32_t size);
  const typed::Metadata *annotate(VariableAttr variable, bool isBitField);

  typed::Program &program;
  DenseMap<std::pair<StringRef, Attribute>, const typed::Type *> structs;
  DenseMap<Attribute, bool> hostLayouts;
  /// A value of each struct's type, and its annotation.
  SmallVector<const typed::Metadata *> records;
};

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_REFLECTION_ANNOTATIONS_H
