// The order in which DXC gives resources their implicit registers.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_RESOURCEORDER_H
#define HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_RESOURCEORDER_H

#include "Frontend/AST/Tree.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres::frontend {

/// `$Globals` and the plain resources come first, and texture buffers last.
/// Those in a struct or a `cbuffer` stand between. DXC declares them as it
/// meets their uses, in one constant buffer after the other, once it has
/// inlined all calls.
class ResourceOrder {
public:
  /// `isMember` is for a resource in a struct that `global` is or holds.
  void declare(ResourceOp resource, const Variable &global, bool isMember);
  /// `frame` counts the calls that have been expanded before the use's own.
  void use(ResourceOp resource, uint32_t frame, bool isArgument);

  bool isInOrder(ModuleOp module) const;
  /// Sorts the module's declarations.
  void apply(ModuleOp module);

private:
  enum Group { Globals, Plain, Nested, TextureBuffers };
  struct Rank {
    Group group = Plain;
    /// Where the `cbuffer` is in the source; 0 for `$Globals`.
    Position buffer = 0;
    int64_t lateness = 0;
    bool isDirect = false;
    int64_t variable = 0;
    bool isArgument = false;
    uint64_t use = 0;

    auto tie() const {
      return std::tie(group, buffer, lateness, isDirect, variable, isArgument,
                      use);
    }
  };

  bool isBefore(ResourceOp a, ResourceOp b) const {
    return ranks.lookup(a).tie() < ranks.lookup(b).tie();
  }

  DenseMap<Operation *, Rank> ranks;
  uint64_t numUses = 0;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_RESOURCES_RESOURCEORDER_H
