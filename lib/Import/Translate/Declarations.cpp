// Finds each resource's name, binding and place in the source.

#include "Declarations.h"

#include "Import/Memory/Address.h"
#include "Import/Prepare/Operations.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace llvm::hlslres {

constexpr unsigned pushConstantSpace = 13;

char getRegisterLetter(const TargetExtType *type) {
  if (!type)
    return 'b';
  StringRef name = getHandleName(type);
  auto has = [&](unsigned index, unsigned value) {
    return index < type->getNumIntParameters() &&
           type->getIntParameter(index) == value;
  };
  if (name.ends_with("Sampler"))
    return 's';
  if (name == "spirv.VulkanBuffer")
    return has(0, 2) ? 'b' : has(1, 1) ? 'u' : 't';
  if (name.ends_with("Image"))
    return has(4, 2) ? 'u' : 't';
  return name == "dx.CBuffer" ? 'b' : has(0, 1) ? 'u' : 't';
}

/// Such as "RWBuffer" for `%"class.hlsl::RWBuffer.3"` or an array of them.
static StringRef getClassName(Type *type) {
  while (type && type->isArrayTy())
    type = type->getArrayElementType();
  auto *record = dyn_cast_if_present<StructType>(type);
  StringRef name = record && record->hasName() ? record->getName() : "";
  if (!name.consume_front("class.hlsl::"))
    return "";
  name.consume_front("__whole::");
  return name.split('.').first;
}

static const DIGlobalVariable *getDebugVariable(const GlobalVariable &global) {
  SmallVector<DIGlobalVariableExpression *, 1> variables;
  global.getDebugInfo(variables);
  return variables.empty() ? nullptr : variables[0]->getVariable();
}

static uint32_t getNumber(const CallInst &call, unsigned operand) {
  return cast<ConstantInt>(call.getArgOperand(operand))->getZExtValue();
}

bool Declarations::isHandleCall(const Value *value) {
  StringRef name = isa<CallInst>(value) ? getOperationName(value) : "";
  return name == "resource.handlefrombinding" ||
         name == "resource.handlefromimplicitbinding";
}

std::optional<Declarations::Key> Declarations::getKey(const CallInst &call) {
  if (!hasSignature(call, "cccip") || !isHandle(call.getType()))
    return std::nullopt;
  // An order id alone names its resource.
  if (getOperationName(&call).contains("implicit"))
    return Key(0, getNumber(call, 0), 0, 0, nullptr, nullptr);
  return Key(1, getNumber(call, 0), getNumber(call, 1), getNumber(call, 2),
             call.getType(), call.getArgOperand(4));
}

Declaration *Declarations::lookup(const CallInst &call) const {
  std::optional<Key> key = getKey(call);
  return key ? byKey.lookup(*key) : nullptr;
}

Declaration &Declarations::create() {
  sorted.push_back(&storage.emplace_back());
  return storage.back();
}

Error Declarations::addHandleCall(CallInst &call) {
  std::optional<Key> key = getKey(call);
  if (!key)
    return errorAt(call, "a resource's binding must be constant; if the "
                         "optimiser merged two handles, use unoptimised IR");
  uint32_t range = getNumber(call, 2) == UINT32_MAX ? 0 : getNumber(call, 2);
  Declaration *&declaration = byKey[*key];
  if (!declaration) {
    declaration = &create();
    StringRef name;
    getConstantStringInfo(call.getArgOperand(4), name);
    declaration->name = name.empty() ? "resource" : name;
    declaration->position = getPosition(call);
    declaration->handleType = cast<TargetExtType>(call.getType());
    declaration->range = range;
    bool isExplicit = std::get<0>(*key);
    (isExplicit ? declaration->registers.number : declaration->order) =
        getNumber(call, isExplicit);
    if (uint32_t space = getNumber(call, !isExplicit))
      declaration->registers.space = space;
    if (const DILocation *location = call.getDebugLoc())
      if (const DISubprogram *method = location->getScope()->getSubprogram())
        declaration->element =
            DebugType(dyn_cast_if_present<DIType>(method->getScope()))
                .getTemplateArgument();
  }
  if (StringRef name; getConstantStringInfo(call.getArgOperand(4), name) &&
                      !name.empty() && name != declaration->name)
    return errorAt(call, "'" + declaration->name + "' and '" + name +
                             "' have the same order id");
  if (declaration->order &&
      declaration->registers.space.value_or(0) != getNumber(call, 1))
    return errorAt(call, "the handles of '" + declaration->name +
                             "' differ in their space");
  if (declaration->handleType != call.getType() || declaration->range != range)
    return errorAt(call, "the handles of '" + declaration->name +
                             "' differ in their type or range");

  for (User *user : call.users()) {
    auto *store = dyn_cast<StoreInst>(user);
    if (!store)
      continue;
    Value *home =
        decompose(store->getPointerOperand(), call.getDataLayout()).root;
    byHome[home] = declaration;
    if (declaration->className.empty())
      declaration->className = getClassName(getRootType(home));
  }
  return Error::success();
}

void Declarations::addCounter(CallInst &call) {
  if (!hasSignature(call, "hcc"))
    return;
  Value *buffer = call.getArgOperand(0);
  Declaration *declaration = nullptr;
  if (isHandleCall(buffer))
    declaration = lookup(*cast<CallInst>(buffer));
  else if (auto *load = dyn_cast<LoadInst>(buffer))
    declaration = byHome.lookup(
        decompose(load->getPointerOperand(), call.getDataLayout()).root);
  if (!declaration)
    return;
  if (getOperationName(&call).contains("implicit"))
    declaration->counterOrder = getNumber(call, 1);
  else
    declaration->vulkanCounter = getNumber(call, 2);
}

void Declarations::addPushConstants(Module &module) {
  for (GlobalVariable &global : module.globals()) {
    if (global.getAddressSpace() != pushConstantSpace)
      continue;
    // That of a ConstantBuffer<T> holds a handle, as a static would.
    if (Declaration *buffer = byHome.lookup(&global)) {
      buffer->isPushConstant = true;
      global.setInitializer(PoisonValue::get(global.getValueType()));
      global.setLinkage(GlobalValue::InternalLinkage);
      continue;
    }
    Declaration &declaration = create();
    declaration.isPushConstant = true;
    declaration.name = getSourceName(global);
    declaration.global = &global;
  }
}

static bool takesCounter(StringRef className) {
  return className.ends_with("StructuredBuffer") &&
         !className.starts_with("Structured");
}

/// The handles of an array name neither its global nor its namespace. Among
/// namesakes it is the one with that register, or with that order id.
void Declarations::findArraySources(Module &module, const SourceScan &source) {
  auto isUnclear = [&](const Declaration *declaration) {
    return !declaration->global &&
           source.lookupNamesakes(declaration->name).size() > 1;
  };
  if (none_of(sorted, isUnclear))
    return;
  // Clang numbers, in the source's order, what has no register, and counters.
  struct Numbered {
    const WrittenDeclaration *written;
    bool hasCounter;
  };
  std::map<unsigned, Numbered> byRank;
  for (GlobalVariable &global : module.globals())
    if (const WrittenDeclaration *written =
            source.lookup(getSourceName(global));
        written && !written->isStatic &&
        !getClassName(global.getValueType()).empty())
      byRank[written->rank] = {
          written, takesCounter(getClassName(global.getValueType()))};
  StringMap<unsigned> buffersSeen;
  for (const Declaration *buffer : sorted)
    if (buffer->global && isHandle(buffer->global->getValueType()))
      if (const WrittenDeclaration *written = source.lookupConstantBuffer(
              buffer->name, buffersSeen[buffer->name]++))
        byRank[written->rank] = {written, false};
  DenseMap<const WrittenDeclaration *, uint32_t> orderIds;
  uint32_t next = 0;
  for (auto [written, hasCounter] : make_second_range(byRank)) {
    if (none_of(written->registers,
                [](auto &entry) { return entry.second.number.has_value(); }))
      orderIds[written] = next++;
    next += hasCounter && !written->vulkanCounter;
  }

  for (Declaration *array : make_filter_range(sorted, isUnclear)) {
    for (const WrittenDeclaration *written :
         source.lookupNamesakes(array->name)) {
      WrittenBinding own =
          written->registers.lookup(getRegisterLetter(array->handleType));
      if (array->order
              ? orderIds.lookup_or(written, UINT32_MAX) == array->order
              : own.number == array->registers.number &&
                    own.space.value_or(0) == array->registers.space.value_or(0))
        array->written = written;
    }
  }
}

/// An array's handles are made at each access, so one without any has only the
/// global that the driver asks clang to keep.
void Declarations::addUnusedArrays(Module &module, const SourceScan &source) {
  DenseSet<const WrittenDeclaration *> known;
  for (Declaration *declaration : sorted)
    if (!declaration->global)
      known.insert(declaration->written
                       ? declaration->written
                       : source.lookupResource(declaration->name));
  for (GlobalVariable &global : module.globals()) {
    Type *type = global.getValueType();
    if (!type->isArrayTy() || getClassName(type).empty())
      continue;
    std::string name = getSourceName(global);
    const WrittenDeclaration *written = source.lookup(name);
    name = name.substr(name.rfind(':') + 1);
    if (!written || written->isStatic || known.contains(written))
      continue;
    Declaration &declaration = create();
    declaration.name = name;
    declaration.written = written;
    declaration.className = getClassName(type);
    const DIGlobalVariable *variable = getDebugVariable(global);
    DebugType resource(variable ? variable->getType() : nullptr);
    for (; type->isArrayTy(); type = type->getArrayElementType()) {
      declaration.range *= type->getArrayNumElements();
      resource = resource.getElement();
    }
    declaration.element = resource.getTemplateArgument();
    declaration.handleType =
        type->getNumContainedTypes()
            ? dyn_cast<TargetExtType>(type->getContainedType(0))
            : nullptr;
    if (!declaration.handleType)
      sorted.pop_back();
  }
}

/// The first of the loose globals, which is where DXC puts `$Globals`.
static const WrittenDeclaration *findFirstMember(const Declaration &buffer,
                                                 const SourceScan &source) {
  const WrittenDeclaration *first = nullptr;
  for (GlobalVariable *member : buffer.members) {
    auto *written = member ? source.lookup(getSourceName(*member)) : nullptr;
    if (written && (!first || written->rank < first->rank))
      first = written;
  }
  return first;
}

Error Declarations::applySource(const SourceScan &source) {
  DenseMap<const WrittenDeclaration *, unsigned> membersSeen;
  StringMap<unsigned> buffersSeen;
  for (Declaration *declaration : sorted) {
    // A resource in a struct is named `outer.member` or `outer.0.member`.
    auto [name, member] = StringRef(declaration->name).split('.');
    bool isGlobals = name == "$Globals";
    const WrittenDeclaration *&written = declaration->written;
    if (isGlobals)
      written = findFirstMember(*declaration, source);
    else if (!written && declaration->global && declaration->handleType &&
             isHandle(declaration->global->getValueType()))
      written = source.lookupConstantBuffer(name, buffersSeen[name]++);
    else if (!written && declaration->global && member.empty())
      written = source.lookup(getSourceName(*declaration->global));
    if (!written && !isGlobals)
      written = source.lookupResource(name);
    if (!written)
      return errorAt(declaration->position,
                     "cannot find the one declaration of the resource '" +
                         declaration->name + "'");
    declaration->position = written->position;
    declaration->rank = written->rank;
    if (isGlobals)
      continue;

    declaration->scope = written->scope;
    declaration->vulkan = written->vulkan;
    if (declaration->vulkan.number)
      *declaration->vulkan.number += membersSeen[written]++;
    if (!member.empty() || !declaration->handleType)
      continue;
    declaration->vulkanCounter = written->vulkanCounter;
    declaration->registers =
        written->registers.lookup(getRegisterLetter(declaration->handleType));
    if (!declaration->registers.space)
      declaration->registers.space = written->registers.lookup(0).space;
  }
  stable_sort(sorted,
              [](Declaration *a, Declaration *b) { return a->rank < b->rank; });

  // Number them as clang does, now with the arrays that it has not seen used.
  uint32_t next = 0;
  Declaration *globals = nullptr;
  for (Declaration *declaration : sorted) {
    if (declaration->name == "$Globals") {
      globals = declaration;
      continue;
    }
    // Nor does clang number a plain struct of push constants.
    if (!declaration->handleType)
      continue;
    declaration->order = next++;
    if (takesCounter(declaration->className))
      declaration->counterOrder = next++;
  }
  if (globals)
    globals->order = next;
  return Error::success();
}

/// The places of the implicit resources are dealt out again by order id.
void Declarations::sortByOrderId() {
  auto implicit =
      make_filter_range(sorted, [](auto *d) { return d->order.has_value(); });
  SmallVector<Declaration *> byOrder(implicit);
  stable_sort(byOrder, [](auto *a, auto *b) { return a->order < b->order; });
  for (auto [place, declaration] : zip(implicit, byOrder))
    place = declaration;
}

Error Declarations::collect(Module &module, ArrayRef<Function *> functions,
                            const SourceScan *source) {
  for (Function *function : functions) {
    for (Instruction &instruction : instructions(*function)) {
      // A handle reaches its global by way of a temporary.
      auto *store = dyn_cast<StoreInst>(&instruction);
      auto *load =
          store ? dyn_cast<LoadInst>(store->getValueOperand()) : nullptr;
      if (load && isHandle(load->getType())) {
        const DataLayout &layout = module.getDataLayout();
        if (Declaration *declaration = byHome.lookup(
                decompose(load->getPointerOperand(), layout).root))
          byHome.try_emplace(decompose(store->getPointerOperand(), layout).root,
                             declaration);
      }
      if (!isa<CallInst>(instruction))
        continue;
      if (getOperationName(&instruction).starts_with("resource.counterhandle"))
        addCounter(cast<CallInst>(instruction));
      else if (isHandleCall(&instruction))
        if (Error error = addHandleCall(cast<CallInst>(instruction)))
          return error;
    }
  }
  for (GlobalVariable &global : module.globals()) {
    Declaration *declaration = byHome.lookup(&global);
    // A static may hold a copy of the handle.
    if (!declaration || declaration->global || declaration->range != 1 ||
        !StringRef("::" + getSourceName(global))
             .ends_with("::" + declaration->name))
      continue;
    declaration->global = &global;
    declaration->scope =
        StringRef(getSourceName(global)).drop_back(declaration->name.size());
    if (const DIGlobalVariable *variable = getDebugVariable(global))
      declaration->position = {variable->getFilename(), variable->getLine(), 1};
  }
  for (ArrayRef<GlobalVariable *> globals : getConstantBuffers(module)) {
    Declaration *declaration = byHome.lookup(globals[0]);
    if (!declaration || declaration->handleType != globals[0]->getValueType())
      return errorAt(SourcePosition(), "nothing binds the cbuffer '" +
                                           globals[0]->getName() + "'");
    declaration->global = globals[0];
    if (auto *record = dyn_cast_if_present<StructType>(
            getContainedType(declaration->handleType));
        record && record->hasName() &&
        record->getName().contains("__cblayout_"))
      declaration->scope = record->getName().split("__cblayout_").first;
    declaration->members.assign(globals.begin() + 1, globals.end());
    globals[0]->setLinkage(GlobalValue::InternalLinkage);
  }
  addPushConstants(module);
  if (!source) {
    sortByOrderId();
    return Error::success();
  }
  findArraySources(module, *source);
  addUnusedArrays(module, *source);
  return applySource(*source);
}

} // namespace llvm::hlslres
