// The facts about a resource that decide its bindings, over one or many
// modules.

#include "Declarations.h"

#include "Analysis/Names.h"
#include "HLSLRes/Analysis/ResourceUses.h"
#include "HLSLRes/Dialect/HLSLRes/KernelArgument.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/xxhash.h"

#include <set>

using namespace mlir;
using namespace mlir::hlslres;

static BindingAttr getAssignedAttr(ResourceOp resource, Part part) {
  return part == Part::Register  ? resource.getD3d12Attr()
         : part == Part::Binding ? resource.getVulkanAttr()
                                 : resource.getVulkanCounterAttr();
}

std::optional<Slot> mlir::hlslres::getSlot(ResourceOp resource, Part part) {
  if (BindingAttr binding = getAssignedAttr(resource, part))
    return Slot{*binding.getSpace(), *binding.getNumber()};
  return std::nullopt;
}

void mlir::hlslres::setSlot(ResourceOp resource, Part part, Slot slot) {
  auto binding =
      BindingAttr::get(resource.getContext(), slot.number, slot.space);
  if (part == Part::Register)
    resource.setD3d12Attr(binding);
  else if (part == Part::Binding)
    resource.setVulkanAttr(binding);
  else
    resource.setVulkanCounterAttr(binding);
}

std::string mlir::hlslres::describeSlot(Part part, ResourceClass resourceClass,
                                        Slot slot, uint32_t size) {
  StringRef letter =
      part == Part::Register ? stringifyResourceClass(resourceClass) : "";
  std::string numbers = (letter + Twine(slot.number)).str();
  if (size == ResourceOp::unbounded)
    numbers += " and up";
  else if (size > 1)
    numbers += ("-" + letter + Twine(uint64_t(slot.number) + size - 1)).str();
  return llvm::formatv(part == Part::Register ? "{0}, space{1}"
                                              : "binding {0} of set {1}",
                       numbers, slot.space);
}

std::string mlir::hlslres::describeOwner(Part part, StringRef name) {
  return ((part == Part::Counter ? "the counter of '" : "'") + name + "'")
      .str();
}

bool Declaration::isAppendOrConsume() const {
  std::optional<ResourceRole> role = getOp().getRole();
  return role == ResourceRole::Append || role == ResourceRole::Consume;
}

const Occurrence &Declaration::getFirstUsed() const {
  for (const Occurrence &occurrence : occurrences)
    if (!ResourceOp(occurrence.op).getUnused())
      return occurrence;
  return occurrences.front();
}

std::optional<Slot> Declaration::getAssigned(Part part) const {
  for (const Occurrence &occurrence : occurrences)
    if (std::optional<Slot> slot = getSlot(occurrence.op, part))
      return slot;
  return std::nullopt;
}

/// Ranks the resources by the first step of their counters.
static DenseMap<Operation *, unsigned> findCounterUses(ModuleOp module) {
  ResourceUses uses(module);
  DenseMap<StringAttr, ResourceOp> stepped;
  for (ResourceOp resource : uses.getResources())
    if (uses.lookup(resource).usesCounter())
      stepped[resource.getSymNameAttr()] = resource;
  DenseMap<Operation *, unsigned> ranks;
  if (stepped.empty())
    return ranks;

  module.walk([&](ResourceAccessOpInterface access) {
    for (OpOperand &operand : access->getOpOperands())
      if (auto handle = operand.get().getDefiningOp<HandleOpInterface>())
        if (bitEnumContainsAny(access.getAccess(operand),
                               Access::Increment | Access::Decrement))
          ranks.try_emplace(stepped.lookup(handle.getResourceAttr().getAttr()),
                            ranks.size());
  });
  // A handle that passes through a call or a variable is not seen above.
  for (ResourceOp resource : uses.getResources())
    if (uses.lookup(resource).usesCounter())
      ranks.try_emplace(resource, ranks.size());
  return ranks;
}

/// Signs change no layout, and IR without debug info lacks them. Locks hold
/// hashes of types without them.
static Type dropScalarFlags(Type type) {
  return type.replace([](StructType record) {
    SmallVector<Member> members(record.getMembers());
    for (Member &member : members)
      member.scalar = ScalarFlags::None;
    return StructType::get(record.getContext(), record.getName(), members);
  });
}

/// Modules may belong to different contexts, so they are compared as text.
static std::string describeType(ResourceOp resource) {
  std::string text = llvm::to_string(dropScalarFlags(resource.getType()));
  if (std::optional<ResourceRole> role = resource.getRole())
    text = (stringifyResourceRole(*role) + " " + text).str();
  if (resource.getRange() == ResourceOp::unbounded)
    return text + "[]";
  return resource.isArray()
             ? text + "[" + llvm::utostr(resource.getRange()) + "]"
             : text;
}

static std::string describeWritten(Part part, ResourceOp resource,
                                   BindingAttr binding) {
  uint32_t space = binding.getSpace().value_or(0);
  if (!binding.getNumber())
    return "space" + llvm::utostr(space);
  return describeSlot(part, resource.getType().getResourceClass(),
                      {space, *binding.getNumber()});
}

static LogicalResult reportConflict(ResourceOp later, StringRef has,
                                    ResourceOp earlier, StringRef had,
                                    StringRef what) {
  InFlightDiagnostic error = emitError(later.getLoc())
                             << "cannot link '" << later.getDisplayName()
                             << "': its " << what << " is " << has
                             << " here, but " << had << " in another shader";
  error.attachNote(earlier.getLoc()) << "the other declaration is here";
  return error;
}

/// Checks one kind of binding of the newest occurrence against the others.
static LogicalResult
mergeBinding(const Declaration &declaration, Part part,
             function_ref<BindingAttr(ResourceOp)> getBinding) {
  ResourceOp later = declaration.occurrences.back().op;
  if (!getBinding(later))
    return success();
  ResourceOp earlier = llvm::find_if(declaration.occurrences, [&](auto &other) {
                         return bool(getBinding(other.op));
                       })->op;
  std::string has = describeWritten(part, later, getBinding(later));
  std::string had = describeWritten(part, earlier, getBinding(earlier));
  if (has == had)
    return success();
  return reportConflict(later, has, earlier, had,
                        part == Part::Counter ? "counter" : "binding");
}

/// The APIs need to agree only on what takes a binding.
static bool bindAlike(ResourceOp a, ResourceOp b) {
  auto getNeeds = [](ResourceOp op) {
    return std::tuple(op.getType().getResourceClass(), op.getRange(),
                      op.isHeap(), op.getType().has(ResourceFlags::Counter));
  };
  return getNeeds(a) == getNeeds(b);
}

static LogicalResult checkAgreement(const Declaration &declaration) {
  const Occurrence &newest = declaration.occurrences.back();
  const Occurrence &previous = declaration.occurrences.end()[-2];
  std::string has = describeType(newest.op), had = describeType(previous.op);
  // Each shader has loose globals of its own.
  if (newest.model == previous.model && !declaration.isGlobals()
          ? has != had
          : !bindAlike(newest.op, previous.op))
    return reportConflict(newest.op, has, previous.op, had, "type");
  for (Part part : allParts) {
    auto getWritten = [&](ResourceOp op) {
      return part == Part::Register  ? op.getSourceRegisterAttr()
             : part == Part::Binding ? op.getVkBindingAttr()
                                     : op.getVkCounterBindingAttr();
    };
    auto getAssigned = [&](ResourceOp op) { return getAssignedAttr(op, part); };
    if (failed(mergeBinding(declaration, part, getWritten)) ||
        failed(mergeBinding(declaration, part, getAssigned)))
      return failure();
  }
  return success();
}

static void addOccurrence(Declaration &declaration, Occurrence occurrence) {
  ResourceOp op = occurrence.op;
  declaration.occurrences.push_back(occurrence);
  declaration.isUsed |= !op.getUnused();
  declaration.isPushConstant |= !takesVulkanBinding(op.getType());
  if (!declaration.sourceRegister)
    declaration.sourceRegister = op.getSourceRegisterAttr();
  if (!declaration.vkBinding)
    declaration.vkBinding = op.getVkBindingAttr();
  if (!declaration.vkCounterBinding)
    declaration.vkCounterBinding = op.getVkCounterBindingAttr();
}

bool mlir::hlslres::haveDifferentGlobals(const LinkedModules &linked) {
  auto differ = [](ArrayRef<ModuleOp> modules) {
    std::set<std::string> types;
    for (ModuleOp module : modules)
      for (ResourceOp op : module.getOps<ResourceOp>())
        if (op.getDisplayName() == globalsName)
          types.insert(describeType(op));
    return types.size() > 1;
  };
  return differ(linked.d3d12) || differ(linked.vulkan);
}

static std::string nameByMembers(ResourceOp globals) {
  auto record =
      dyn_cast_if_present<StructType>(globals.getType().getElementType());
  StringRef first = record && !record.getMembers().empty()
                        ? record.getMembers().front().name.getValue()
                        : "nothing";
  return llvm::formatv("{0}{1} {2:x-8}", distinctGlobalsPrefix, first,
                       uint32_t(llvm::xxh3_64bits(describeType(globals))));
}

/// JSON holds only UTF-8, and no two names may become one.
static std::string escapeBytes(StringRef name) {
  if (llvm::json::isUTF8(name))
    return name.str();
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printEscapedString(name, stream);
  return escaped;
}

FailureOr<std::vector<Declaration>>
mlir::hlslres::collectDeclarations(const LinkedModules &linked,
                                   bool tellGlobalsApart) {
  SmallVector<ModuleOp> modules = linked.d3d12;
  llvm::append_range(modules, linked.vulkan);
  std::vector<Declaration> declarations;
  llvm::StringMap<size_t> indices;
  bool agree = true;
  for (unsigned index = 0; index < modules.size(); ++index) {
    ModuleOp module = modules[index];
    DenseMap<Operation *, unsigned> counterUses = findCounterUses(module);
    llvm::StringMap<unsigned> namesakes, unqualifiedNamesakes;
    for (ResourceOp op : module.getOps<ResourceOp>()) {
      ++namesakes[op.getDisplayName()];
      ++unqualifiedNamesakes[getUnqualifiedName(op)];
    }

    DenseSet<Attribute> entryPoints;
    for (EntryPointOp entryPoint : module.getOps<EntryPointOp>())
      entryPoints.insert(entryPoint.getFunctionAttr().getAttr());
    bool isLibrary = entryPoints.empty() ||
                     ProfileAttr::lookup(module).has(ProfileFlags::Library);
    unsigned position = 0;
    uint32_t previousOrder = 0;
    for (ResourceOp op : module.getOps<ResourceOp>()) {
      Occurrence occurrence;
      occurrence.op = op;
      occurrence.model = index < linked.d3d12.size() ? BindingModel::D3D12
                                                     : BindingModel::Vulkan;
      occurrence.module = index;
      occurrence.position = position++;
      occurrence.order = op.getOrder().value_or(previousOrder);
      occurrence.isInLibrary = isLibrary;
      if (auto use = counterUses.find(op); use != counterUses.end())
        occurrence.counterUse = use->second;

      // Two cbuffers may have one name; their symbols differ.
      auto makeUnique = [&](StringRef name, llvm::StringMap<unsigned> &counts) {
        return counts[name] > 1 ? "@" + op.getSymName().str() : name.str();
      };
      std::string name =
          escapeBytes(tellGlobalsApart && op.getDisplayName() == globalsName
                          ? nameByMembers(op)
                          : makeUnique(op.getDisplayName(), namesakes));
      auto [entry, isNew] = indices.try_emplace(name, declarations.size());
      if (isNew) {
        Declaration &created = declarations.emplace_back();
        created.name = std::move(name);
        std::string old =
            makeUnique(getUnqualifiedName(op), unqualifiedNamesakes);
        created.nameInVersion1 =
            llvm::json::isUTF8(old) ? old : llvm::json::fixUTF8(old);
      }
      Declaration &declaration = declarations[entry->second];
      addOccurrence(declaration, occurrence);
      declaration.isArgument |=
          entryPoints.contains(op->getDiscardableAttr(argumentOfAttrName));
      if (!isNew)
        agree &= succeeded(checkAgreement(declaration));
      // clang numbers $Globals last, wherever it stands.
      if (!declaration.isGlobals())
        previousOrder = occurrence.order;
    }
  }
  if (!agree)
    return failure();
  return declarations;
}
