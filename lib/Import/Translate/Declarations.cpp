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

static bool isHeapCall(const Value *value) {
  return isa<CallInst>(value) &&
         getOperationName(value) == "resource.handlefromheap";
}

bool Declarations::isHandleCall(const Value *value) {
  StringRef name = isa<CallInst>(value) ? getOperationName(value) : "";
  return name == "resource.handlefrombinding" ||
         name == "resource.handlefromimplicitbinding" || isHeapCall(value);
}

std::optional<Declarations::Key> Declarations::getKey(const CallInst &call) {
  if (!hasSignature(call, isHeapCall(&call) ? "i" : "cccip") ||
      !isHandle(call.getType()))
    return std::nullopt;
  if (isHeapCall(&call))
    return Key(2, 0, 0, 0, call.getType(), nullptr);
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
  if (isHeapCall(&call))
    return addHeapCall(call);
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

Error Declarations::addHeapCall(CallInst &call) {
  std::optional<Key> key = getKey(call);
  if (!key)
    return errorAt(call, "a handle from a descriptor heap takes one index");
  Declaration *&view = byKey[*key];
  if (view)
    return Error::success();
  view = &create();
  view->isHeap = true;
  view->handleType = cast<TargetExtType>(call.getType());
  view->name = getRegisterLetter(view->handleType) == 's'
                   ? "SamplerDescriptorHeap"
                   : "ResourceDescriptorHeap";
  view->position = getPosition(call);
  view->range = 0;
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

/// The places of the implicit resources are dealt out again by order id.
void Declarations::sortByOrderId() {
  auto implicit =
      make_filter_range(sorted, [](auto *d) { return d->order.has_value(); });
  SmallVector<Declaration *> byOrder(implicit);
  stable_sort(byOrder, [](auto *a, auto *b) { return a->order < b->order; });
  for (auto [place, declaration] : zip(implicit, byOrder))
    place = declaration;
}

Error Declarations::collect(Module &module, ArrayRef<Function *> functions) {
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
    if (!declaration && all_of(globals, [](GlobalVariable *global) {
          return !global || global->use_empty();
        }))
      continue;
    if (!declaration || declaration->handleType != globals[0]->getValueType())
      return errorAt(SourcePosition(), "nothing binds the cbuffer '" +
                                           globals[0]->getName() + "'");
    declaration->global = globals[0];
    if (auto *record = dyn_cast_if_present<StructType>(
            getContainedType(declaration->handleType, module.getDataLayout()));
        record && record->hasName() &&
        record->getName().contains("__cblayout_"))
      declaration->scope = record->getName().split("__cblayout_").first;
    declaration->members.assign(globals.begin() + 1, globals.end());
    globals[0]->setLinkage(GlobalValue::InternalLinkage);
  }
  addPushConstants(module);
  sortByOrderId();
  return Error::success();
}

} // namespace llvm::hlslres
