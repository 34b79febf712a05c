// What debug info says about types: names, matrices, components and signs.

#ifndef HLSLRES_LIB_IMPORT_READ_DEBUGTYPES_H
#define HLSLRES_LIB_IMPORT_READ_DEBUGTYPES_H

#include "SourceError.h"

#include "llvm/ADT/StringMap.h"

namespace llvm::hlslres {

struct MatrixSize {
  unsigned rows;
  unsigned columns;
};

/// A type in debug info. Every query accepts one that is missing.
class DebugType {
public:
  DebugType(const DIType *type = nullptr);
  explicit operator bool() const { return type; }

  /// A struct's or a class's name without template arguments.
  StringRef getName() const;
  std::string getQualifiedName() const;

  /// Takes one dimension off an array.
  DebugType getElement() const;
  bool isArray() const;
  DebugType getTemplateArgument() const;
  std::optional<MatrixSize> getMatrixSize() const;
  /// Of a scalar or a vector; otherwise 0.
  unsigned getLanes() const;
  /// DWARF's, of the innermost scalar; otherwise 0.
  unsigned getEncoding() const;
  bool isSigned() const;
  /// The LLVM type of a scalar or vector in memory; otherwise null.
  Type *convert(LLVMContext &context) const;
  bool isStruct() const;
  /// Whether it is a resource, or an array or struct of nothing else.
  bool holdsOnlyResources() const;
  /// The bases and data members that take any room.
  SmallVector<const DIDerivedType *> getMembers() const;

private:
  const DICompositeType *getArrayType() const;

  const DIType *type;
  /// The name of the last alias, which alone tells a matrix from an array.
  StringRef alias;
  unsigned droppedDimensions = 0;
};

/// "Light" for `%struct.Light.2`, and "Frame" for `%__cblayout_Frame`.
StringRef getSourceName(StructType *type);

/// The structs that the module's debug info lists, by qualified name.
StringMap<DebugType> getDebugStructs(const Module &module);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_READ_DEBUGTYPES_H
