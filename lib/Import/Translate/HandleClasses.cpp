// A union-find over handles.

#include "HandleClasses.h"

#include "Import/Memory/Address.h"
#include "Import/Prepare/Operations.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace llvm::hlslres {

static bool isCounter(const TargetExtType *type) {
  return type->getName() == "spirv.VulkanBuffer" &&
         type->getNumTypeParameters() &&
         type->getTypeParameter(0)->isIntegerTy();
}

HandleClasses::HandleClasses(const DataLayout &layout,
                             const Declarations &declarations)
    : layout(layout), declarations(declarations) {
  for (const Declaration *declaration : declarations.sorted) {
    if (!declaration->handleType)
      continue;
    HandleClass &known =
        classes[getNode(declaration, 0, declaration->handleType)];
    known.element = declaration->element;
    known.isComparison = declaration->className == "SamplerComparisonState";
    known.className = declaration->className;
  }
}

unsigned HandleClasses::getNode(const void *holder, uint64_t offset,
                                TargetExtType *type) {
  auto [entry, isNew] = nodes.try_emplace({holder, offset}, parents.size());
  if (isNew) {
    parents.push_back(parents.size());
    classes.emplace_back().type = type;
  }
  return find(entry->second);
}

unsigned HandleClasses::find(unsigned node) {
  while (parents[node] != node)
    node = parents[node] = parents[parents[node]];
  return node;
}

void HandleClasses::unite(unsigned a, unsigned b) {
  auto [first, second] = std::minmax({find(a), find(b)});
  HandleClass &kept = classes[first], &merged = classes[second];
  parents[second] = first;
  if (isCounter(kept.type))
    kept.type = merged.type;
  else if (!isCounter(merged.type) && kept.type != merged.type)
    hasUnitedUnlikeTypes = true;
  if (!kept.element || merged.element.getLanes() > kept.element.getLanes())
    kept.element = merged.element;
  kept.accessedBytes = std::max(kept.accessedBytes, merged.accessedBytes);
  kept.isStored |= merged.isStored;
  kept.isAtomic |= merged.isAtomic;
  kept.isComparison |= merged.isComparison;
  if (kept.className.empty())
    kept.className = merged.className;
}

void HandleClasses::forEachHandle(
    Type *type, uint64_t offset,
    function_ref<void(uint64_t, TargetExtType *)> visit) const {
  if (isHandle(type))
    visit(offset, cast<TargetExtType>(type));
  else if (type->isArrayTy())
    forEachHandle(type->getArrayElementType(), offset, visit);
  else if (auto *record = dyn_cast<StructType>(type);
           record && record->isSized())
    for (auto [index, member] : enumerate(record->elements()))
      forEachHandle(member,
                    offset +
                        layout.getStructLayout(record)->getElementOffset(index),
                    visit);
}

void HandleClasses::unite(Type *type, const Value *a, const Value *b,
                          uint64_t offsetInB) {
  if (isa<ConstantData>(a) || isa<ConstantData>(b))
    return;
  forEachHandle(type, 0, [&](uint64_t offset, TargetExtType *handle) {
    unsigned first = getNode(a, offset, handle);
    unite(first, getNode(b, offsetInB + offset, handle));
  });
}

/// In a variable, a counter's handle directly follows its buffer's.
void HandleClasses::uniteCounters(const Value *root, Type *type) {
  std::optional<unsigned> previous;
  forEachHandle(type, 0, [&](uint64_t offset, TargetExtType *handle) {
    unsigned node = getNode(root, offset, handle);
    if (previous && isCounter(handle))
      unite(*previous, node);
    previous = node;
  });
}

uint64_t HandleClasses::dropIndices(Type *type, int64_t offset) const {
  uint64_t result = 0;
  while (type->isAggregateType() && type->isSized()) {
    if (auto *record = dyn_cast<StructType>(type)) {
      const StructLayout *places = layout.getStructLayout(record);
      if (offset < 0 || uint64_t(offset) >= places->getSizeInBytes())
        break;
      unsigned index = places->getElementContainingOffset(offset);
      result += places->getElementOffset(index);
      offset -= places->getElementOffset(index);
      type = record->getElementType(index);
    } else {
      type = type->getArrayElementType();
      int64_t stride = std::max<int64_t>(layout.getTypeAllocSize(type), 1);
      offset = (offset % stride + stride) % stride;
    }
  }
  return result;
}

void HandleClasses::addAccess(Instruction &access, Value *pointer) {
  Type *type = getAccessedType(access);
  Address address = decompose(pointer, layout);
  if (auto *call = dyn_cast<CallInst>(address.root)) {
    if (!hasSignature(*call, "hn"))
      return;
    HandleClass &known = classes[getNode(call->getArgOperand(0))];
    uint64_t end = address.offset + layout.getTypeStoreSize(type);
    known.accessedBytes =
        std::max(known.accessedBytes, address.terms.empty() ? end : 16);
    known.isStored |= isa<StoreInst>(access);
    known.isAtomic |= !isa<LoadInst, StoreInst>(access);
  } else if (Type *rootType =
                 containsHandle(type) ? getRootType(address.root) : nullptr) {
    if (isa<Argument>(address.root))
      uniteCounters(address.root, rootType);
    unite(type, isa<StoreInst>(access) ? access.getOperand(0) : &access,
          address.root, dropIndices(rootType, address.offset));
  }
}

void HandleClasses::addCall(CallInst &call) {
  StringRef name = getOperationName(&call);
  Function *callee = call.getCalledFunction();
  if (name.empty() && callee) {
    unite(call.getType(), &call, callee);
    for (auto [operand, argument] : zip(call.args(), callee->args()))
      unite(argument.getType(), operand, &argument);
  }
  if (!name.consume_front("resource.") || call.arg_empty())
    return;
  if (Declarations::isHandleCall(&call)) {
    if (const Declaration *declaration = declarations.lookup(call)) {
      unsigned node = getNode(declaration, 0, declaration->handleType);
      unite(node, getNode(&call));
    }
    return;
  }
  if (!isHandle(call.getArgOperand(0)->getType()))
    return;
  unsigned resource = getNode(call.getArgOperand(0));
  if (name.starts_with("counterhandle") && isHandle(call.getType())) {
    unite(resource, getNode(&call));
  } else if (name.contains("cmp")) {
    if (call.arg_size() > 1 && isHandle(call.getArgOperand(1)->getType()))
      classes[getNode(call.getArgOperand(1))].isComparison = true;
  } else if (name.starts_with("sample") || name == "load.level" ||
             name == "load.sample") {
    uint64_t &bytes = classes[resource].accessedBytes;
    bytes =
        std::max<uint64_t>(bytes, call.getType()->getPrimitiveSizeInBits() / 8);
  }
}

Error HandleClasses::addFunction(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    addInstruction(instruction);
    if (hasUnitedUnlikeTypes)
      return errorAt(
          instruction,
          "resources of different types share a handle or a counter");
  }
  return Error::success();
}

void HandleClasses::addInstruction(Instruction &instruction) {
  Type *type = instruction.getType();
  if (Use *pointer = getAccessedPointer(instruction)) {
    addAccess(instruction, *pointer);
  } else if (auto *call = dyn_cast<CallInst>(&instruction)) {
    addCall(*call);
  } else if (isa<ReturnInst>(instruction) && instruction.getNumOperands()) {
    unite(instruction.getFunction()->getReturnType(), instruction.getOperand(0),
          instruction.getFunction());
  } else if (containsHandle(type)) {
    // The offset of a member that is inserted or extracted.
    auto getOffset = [&](Type *whole, ArrayRef<unsigned> indices) {
      uint64_t offset = 0;
      for (unsigned index : indices) {
        auto *record = dyn_cast<StructType>(whole);
        if (record)
          offset += layout.getStructLayout(record)->getElementOffset(index);
        whole = whole->getContainedType(record ? index : 0);
      }
      return offset;
    };
    if (auto *extract = dyn_cast<ExtractValueInst>(&instruction)) {
      Value *whole = extract->getAggregateOperand();
      unite(type, extract, whole,
            getOffset(whole->getType(), extract->getIndices()));
      return;
    }
    if (auto *insert = dyn_cast<InsertValueInst>(&instruction)) {
      Value *part = insert->getInsertedValueOperand();
      unite(part->getType(), part, insert,
            getOffset(type, insert->getIndices()));
    }
    for (Value *operand : instruction.operands())
      if (operand->getType() == type)
        unite(type, operand, &instruction);
  }
}

const HandleClass &HandleClasses::get(const Value *holder, uint64_t offset,
                                      TargetExtType *type) {
  return classes[getNode(holder, offset, type)];
}

const HandleClass &HandleClasses::get(const Declaration &declaration) {
  return classes[getNode(&declaration, 0, declaration.handleType)];
}

} // namespace llvm::hlslres
