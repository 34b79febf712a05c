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

/// A numbering of its own: a register class in a space, or a descriptor set.
using Pool = std::pair<std::optional<ResourceClass>, uint32_t>;

inline Pool getPool(Part part, ResourceClass resourceClass, uint32_t space) {
  if (part == Part::Register)
    return {resourceClass, space};
  return {std::nullopt, space};
}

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
  /// Whether the module has no entry point, or its profile says `library`.
  bool isInLibrary = false;
};

constexpr StringLiteral globalsName = "$Globals";
/// Starts the names of the `$Globals` that are told apart by their members.
constexpr StringLiteral distinctGlobalsPrefix = "$Globals with ";

/// A resource, as all the modules that declare its name see it.
struct Declaration {
  /// Unique among the declarations, and in UTF-8.
  std::string name;
  /// What a lock of version 1 calls it.
  std::string nameInVersion1;
  SmallVector<Occurrence, 1> occurrences;
  /// As written in any occurrence.
  BindingAttr sourceRegister, vkBinding, vkCounterBinding;
  bool isUsed = false;
  /// Of the kernel that is compiled, whose host binds by position.
  bool isArgument = false;
  /// In any occurrence: clang's IR for DXIL has lost them.
  bool isPushConstant = false;

  ResourceOp getOp() const { return occurrences.front().op; }
  ResourceType getType() const { return getOp().getType(); }
  ResourceClass getClass() const { return getType().getResourceClass(); }
  bool isGlobals() const { return getOp().getDisplayName() == globalsName; }
  /// Whether it is push constants that DXC would put into `$Globals`.
  bool isLooseBlock() const { return isPushConstant && !getOp().getOrder(); }
  bool isAppendOrConsume() const;
  /// The first occurrence that is used, else the first.
  const Occurrence &getFirstUsed() const;
  std::optional<Slot> getAssigned(Part part) const;
};

/// Whether the loose globals of one API's modules differ.
bool haveDifferentGlobals(const LinkedModules &modules);

/// Merges the modules' resources by name, in order of first appearance, and
/// reports those that disagree.
FailureOr<std::vector<Declaration>>
collectDeclarations(const LinkedModules &modules, bool tellGlobalsApart);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_BINDINGS_DECLARATIONS_H
