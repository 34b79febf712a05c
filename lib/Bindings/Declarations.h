// The facts about a resource that decide its bindings, over one or many
// modules.

#ifndef HLSLRES_LIB_BINDINGS_DECLARATIONS_H
#define HLSLRES_LIB_BINDINGS_DECLARATIONS_H

#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres {

/// The bindings that one declaration may have.
enum class Part { Register, Binding, Counter };
constexpr Part allParts[] = {Part::Register, Part::Binding, Part::Counter};

/// How many numbers a part of an array of `range` takes; 0 is unbounded.
inline uint32_t getSize(Part part, uint32_t range, bool flattenArrays) {
  if (part == Part::Register)
    return range;
  return part == Part::Binding && flattenArrays ? std::max(range, 1u) : 1;
}

/// The assigned binding of a part, if it has one.
std::optional<Slot> getSlot(ResourceOp resource, Part part);
void setSlot(ResourceOp resource, Part part, Slot slot);

/// Such as `t3, space1`, `t3-t6, space0` or `binding 3 of set 1`.
std::string describeSlot(Part part, ResourceClass resourceClass, Slot slot,
                         uint32_t size = 1);

/// Such as `'Lights'` or `the counter of 'Lights'`.
std::string describeOwner(Part part, StringRef name);

/// One module's declaration of a resource.
struct Occurrence {
  ResourceOp op;
  BindingModel model = BindingModel::D3D12;
  unsigned module = 0;
  unsigned position = 0;
  /// clang's order id, or that of the declaration before it.
  uint32_t order = 0;
  /// The rank of the first step of the counter, if there is one.
  std::optional<unsigned> counterUse;
  /// Whether the module has no entry point.
  bool isInLibrary = false;
};

/// A resource, as all the modules that declare its name see it.
struct Declaration {
  /// Unique among the declarations.
  std::string name;
  SmallVector<Occurrence, 1> occurrences;
  /// As written in any occurrence.
  BindingAttr sourceRegister, vkBinding, vkCounterBinding;
  bool isUsed = false;
  /// In any occurrence: clang knows them only when it compiles for Vulkan.
  bool isPushConstant = false;

  ResourceOp getOp() const { return occurrences.front().op; }
  ResourceType getType() const { return getOp().getType(); }
  ResourceClass getClass() const { return getType().getResourceClass(); }
  bool isGlobals() const { return name == "$Globals"; }
  bool isAppendOrConsume() const;
  /// The first occurrence that is used, else the first.
  const Occurrence &getFirstUsed() const;
  std::optional<Slot> getAssigned(Part part) const;
};

/// Merges the modules' resources by name, in order of first appearance, and
/// reports those that disagree.
FailureOr<std::vector<Declaration>>
collectDeclarations(const LinkedModules &modules);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_BINDINGS_DECLARATIONS_H
