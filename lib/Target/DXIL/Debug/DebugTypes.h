// Describes the types of variables as DXC's debug information does.

#ifndef HLSLRES_LIB_TARGET_DXIL_DEBUG_DEBUGTYPES_H
#define HLSLRES_LIB_TARGET_DXIL_DEBUG_DEBUGTYPES_H

#include "Target/DXIL/Bitcode/Program.h"
#include "Target/Debug/Types.h"

namespace mlir::hlslres::dxil {

class DebugTypes {
public:
  using Node = const typed::Metadata *;

  explicit DebugTypes(typed::Program &program) : program(program) {}

  Node get(Type type, ScalarFlags flags);
  /// The expression that picks the scalar at `path` from a variable.
  Node getPiece(Type type, ArrayRef<int32_t> path);

private:
  Node describe(Type type, ScalarFlags flags);
  Node describeNumbers(Type type, ScalarFlags flags);
  Node addMember(StringRef name, Type type, ScalarFlags flags, uint64_t offset);
  Node addComposite(unsigned tag, StringRef name, Type type, Node element,
                    ArrayRef<Node> parts, ArrayRef<Node> parameters = {});

  typed::Program &program;
  DebugSizes sizes;
  DenseMap<std::pair<Type, unsigned>, Node> types;
  DenseMap<std::pair<uint64_t, uint64_t>, Node> pieces;
};

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_DEBUG_DEBUGTYPES_H
