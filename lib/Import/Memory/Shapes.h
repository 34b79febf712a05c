// Relates the bytes of the input's layout to hlslres's logical types.

#ifndef HLSLRES_LIB_IMPORT_MEMORY_SHAPES_H
#define HLSLRES_LIB_IMPORT_MEMORY_SHAPES_H

#include "HLSLRes/Dialect/HLSLRes/Types.h"
#include "Import/Translate/HandleClasses.h"

namespace mlir::hlslres::importer {

/// The steps that see only LLVM IR.
namespace ir = ::llvm::hlslres;

/// A logical type, and where its parts lie in the input's layout.
struct Shape {
  enum Kind { Scalar, Vector, Array, Struct };
  struct Field {
    int64_t offset;
    const Shape *shape;
  };

  Kind kind = Scalar;
  Type type;
  /// Up to the end of the last part. A scalar may be narrower than its type.
  int64_t size = 0;
  /// Of a vector or an array; a matrix is an array.
  const Shape *element = nullptr;
  int64_t count = 0;
  int64_t stride = 0;
  SmallVector<Field, 0> fields;
};

/// The type of a scalar or vector value; a vector of one is a scalar. Null for
/// any other type.
Type convertValueType(llvm::Type *type, MLIRContext *context);

/// Builds shapes. A type without any data has none, which is a null result.
class Shapes {
public:
  using Result = llvm::Expected<const Shape *>;
  /// Gives the type of the handle at an offset, with every array index 0.
  using HandleTypes = function_ref<llvm::Expected<ResourceType>(
      uint64_t, llvm::TargetExtType *)>;

  Shapes(const llvm::Module &module, MLIRContext *context, bool isFromClang22);

  Result getVariable(llvm::Type *type, HandleTypes handleTypes);
  /// Of a structured buffer's element, or of push constants.
  Result getElement(llvm::Type *type, ir::DebugType debug);
  /// `members` names the members of a `cbuffer`; it is empty for
  /// ConstantBuffer.
  Result getConstantBuffer(llvm::Type *type, ir::DebugType debug,
                           ArrayRef<llvm::GlobalVariable *> members);
  const Shape *getNumeric(Type scalar, int64_t lanes);
  const Shape *getArray(Type type, const Shape *element, int64_t count,
                        int64_t stride);

private:
  enum class Use { Variable, Element, Constant };
  struct Request {
    Use use;
    ir::DebugType debug = {};
    HandleTypes handleTypes = {};
    uint64_t offset = 0;
  };
  struct MemberInfo {
    std::string name;
    ir::DebugType debug = {};
    bool isBitFields = false;
    /// The flattened bases whose last member this is, from the innermost.
    SmallVector<StringRef, 1> endedBases = {};
  };

  Result build(llvm::Type *type, const Request &request);
  Result buildArray(llvm::Type *element, int64_t count, int64_t stride,
                    const Request &request);
  Result buildStruct(llvm::StructType *type, const Request &request,
                     ArrayRef<llvm::GlobalVariable *> globals = {});
  SmallVector<MemberInfo>
  describeMembers(ir::DebugType debug, bool flattensBases, unsigned depth = 0);
  bool isPackedAsUsual(llvm::StructType *type,
                       SmallVectorImpl<uint32_t> &offsets);
  const Shape *getMatrix(Type scalar, ir::MatrixSize size, bool hasRows,
                         int64_t stride);

  const Shape *getScalar(Type type, int64_t size);

  const llvm::DataLayout &layout;
  MLIRContext *context;
  bool isFromClang22;
  llvm::StringMap<ir::DebugType> debugStructs;
  std::deque<Shape> storage;
  DenseMap<std::pair<Type, int64_t>, const Shape *> numerics;
  DenseMap<std::pair<llvm::Type *, Use>, const Shape *> structs;
};

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_MEMORY_SHAPES_H
