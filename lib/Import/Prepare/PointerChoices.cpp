// Removes phis and selects of pointers, which neither target has.
//
// The choices that feed each other form a web. Pointers that enter a web and
// differ only in their indices and handles have one form. Each choice becomes a
// choice of a form's number and of every form's operands, and an access through
// it becomes a branch on that number.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace llvm::hlslres {
namespace {

constexpr unsigned maxForms = 256;

bool isChoice(const Value *value) {
  return isa<PHINode, SelectInst>(value) && value->getType()->isPointerTy();
}

iterator_range<Use *> getAlternatives(Instruction *choice) {
  return drop_begin(choice->operands(), isa<SelectInst>(choice));
}

CallInst *asPointerCall(Value *root) {
  return getOperationName(root).empty() ? nullptr : cast<CallInst>(root);
}

bool haveOneForm(const Address &a, const Address &b) {
  CallInst *callA = asPointerCall(a.root), *callB = asPointerCall(b.root);
  return (callA && callB
              ? callA->getCalledOperand() == callB->getCalledOperand()
              : a.root == b.root) &&
         a.offset == b.offset && equal(a.terms, b.terms, [](auto x, auto y) {
           return x.scale == y.scale;
         });
}

Value *toWord(IRBuilderBase &builder, Value *index) {
  if (isa<ZExtInst, SExtInst>(index) &&
      cast<User>(index)->getOperand(0)->getType()->isIntegerTy(32))
    return cast<User>(index)->getOperand(0);
  return builder.CreateSExtOrTrunc(index, builder.getInt32Ty());
}

/// Adds the bytes that the indices of `address` stand for.
Value *addTerms(IRBuilderBase &builder, Value *bytes, const Address &address) {
  for (auto [index, scale] : address.terms)
    bytes =
        builder.CreateAdd(bytes, builder.CreateMul(toWord(builder, index),
                                                   builder.getInt32(scale)));
  return bytes;
}

Value *addOffset(IRBuilderBase &builder, Value *pointer,
                 const Address &address) {
  GEPNoWrapFlags flags = address.isOffsetInBounds ? GEPNoWrapFlags::inBounds()
                                                  : GEPNoWrapFlags::none();
  for (auto [index, scale] : address.terms)
    pointer = builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), scale),
                                pointer, index, "", flags);
  if (!address.offset)
    return pointer;
  return builder.CreatePtrAdd(pointer, builder.getInt32(address.offset), "",
                              flags);
}

class Web {
public:
  explicit Web(const DataLayout &layout) : layout(layout) {}

  Error splitChoices();
  void rewriteAccess(Instruction *access);
  /// Starts `address` at the variable that its choice is within, if there is
  /// one.
  void resolve(Address &address);

  /// The new choices that stand for each old one.
  MapVector<Instruction *, SmallVector<Instruction *>> parts;

private:
  /// The form's number, the bytes added inside the web, then the operands.
  enum { NumberSlot, BytesSlot };
  struct Form {
    Address address;
    unsigned firstSlot;
  };

  Form *findForm(const Address &address);
  void addForm(const Address &address);
  SmallVector<Value *> getSlotValues(Use &alternative);
  Value *buildPointer(IRBuilderBase &builder, const Form &form,
                      ArrayRef<Instruction *> slots);

  const DataLayout &layout;
  SmallVector<Form> forms;
  SmallVector<Type *> slotTypes;
  bool addsBytes = false;
};

Web::Form *Web::findForm(const Address &address) {
  auto *found = find_if(forms, [&](const Form &form) {
    return haveOneForm(form.address, address);
  });
  return found == forms.end() ? nullptr : found;
}

void Web::addForm(const Address &address) {
  if (Form *known = findForm(address)) {
    known->address.isOffsetInBounds &= address.isOffsetInBounds;
    return;
  }
  forms.push_back({address, unsigned(slotTypes.size())});
  if (CallInst *call = asPointerCall(address.root))
    append_range(slotTypes, call->getFunctionType()->params());
  slotTypes.append(address.terms.size(), slotTypes[BytesSlot]);
}

SmallVector<Value *> Web::getSlotValues(Use &alternative) {
  auto *choice = cast<Instruction>(alternative.getUser());
  auto *phi = dyn_cast<PHINode>(choice);
  IRBuilder<> builder(phi ? phi->getIncomingBlock(alternative)->getTerminator()
                          : parts[choice].front());
  Address address = decompose(alternative, layout);
  SmallVector<Value *> values;
  if (isChoice(address.root)) {
    append_range(values, parts[cast<Instruction>(address.root)]);
    Value *&bytes = values[BytesSlot];
    if (address.offset)
      bytes = builder.CreateAdd(bytes, builder.getInt32(address.offset));
    bytes = addTerms(builder, bytes, address);
    return values;
  }
  for (Type *type : slotTypes)
    values.push_back(PoisonValue::get(type));
  const Form *form = findForm(address);
  values[NumberSlot] = builder.getInt32(form ? form - forms.begin() : 0);
  values[BytesSlot] = builder.getInt32(0);
  if (!form)
    return values;
  unsigned slot = form->firstSlot;
  if (CallInst *call = asPointerCall(address.root))
    for (Value *operand : call->args())
      values[slot++] = operand;
  for (Address::Term term : address.terms)
    values[slot++] = toWord(builder, term.index);
  return values;
}

Error Web::splitChoices() {
  slotTypes.assign(2, Type::getInt32Ty(parts.front().first->getContext()));
  for (Instruction *choice : parts.keys()) {
    for (Value *alternative : getAlternatives(choice)) {
      Address address = decompose(alternative, layout);
      if (isChoice(address.root))
        addsBytes |= address.offset || !address.terms.empty();
      else if (isa<AllocaInst, GlobalVariable, Argument>(address.root) ||
               asPointerCall(address.root))
        addForm(address);
      else if (!isa<UndefValue>(address.root))
        return errorAt(*choice, "cannot tell what this pointer points to");
      if (forms.size() > maxForms)
        return errorAt(*choice, "a pointer is chosen among more than " +
                                    Twine(maxForms) + " places");
    }
  }
  for (auto &[choice, slots] : parts) {
    for (Type *type : slotTypes) {
      Instruction *slot = choice->clone();
      slot->mutateType(type);
      slot->insertBefore(choice->getIterator());
      slots.push_back(slot);
    }
  }
  for (auto &[choice, slots] : parts) {
    // A phi must have one value for all the edges from one block.
    SmallDenseMap<void *, SmallVector<Value *>> known;
    for (Use &alternative : getAlternatives(choice)) {
      auto *phi = dyn_cast<PHINode>(choice);
      SmallVector<Value *> &values =
          known[phi ? static_cast<void *>(phi->getIncomingBlock(alternative))
                    : &alternative];
      if (values.empty())
        values = getSlotValues(alternative);
      for (auto [slot, value] : zip(slots, values))
        slot->User::setOperand(alternative.getOperandNo(), value);
    }
  }
  return Error::success();
}

Value *Web::buildPointer(IRBuilderBase &builder, const Form &form,
                         ArrayRef<Instruction *> slots) {
  Address address = form.address;
  unsigned slot = form.firstSlot;
  if (CallInst *call = asPointerCall(address.root)) {
    auto *copy = builder.Insert(cast<CallInst>(call->clone()));
    for (Use &operand : copy->args())
      operand.set(slots[slot++]);
    address.root = copy;
  }
  for (Address::Term &term : address.terms)
    term.index = slots[slot++];
  if (addsBytes) {
    address.terms.push_back({slots[BytesSlot], 1});
    address.isOffsetInBounds = false;
  }
  return addOffset(builder, address.root, address);
}

void Web::rewriteAccess(Instruction *access) {
  Use *pointer = getAccessedPointer(*access);
  Address address = decompose(*pointer, layout);
  ArrayRef<Instruction *> slots = parts[cast<Instruction>(address.root)];
  IRBuilder<> builder(access);
  auto aim = [&](Instruction *target, const Form &form) {
    builder.SetInsertPoint(target);
    target->setOperand(
        pointer->getOperandNo(),
        addOffset(builder, buildPointer(builder, form, slots), address));
  };
  if (forms.empty())
    return pointer->set(PoisonValue::get(pointer->get()->getType()));

  for (auto [number, form] : enumerate(ArrayRef(forms).drop_back())) {
    builder.SetInsertPoint(access);
    aim(branchOnCopy(
            builder.CreateICmpEQ(slots[NumberSlot], builder.getInt32(number)),
            access),
        form);
  }
  aim(access, forms.back());
}

void Web::resolve(Address &address) {
  if (forms.size() != 1 || asPointerCall(forms[0].address.root))
    return;
  ArrayRef<Instruction *> slots = parts[cast<Instruction>(address.root)];
  address.root = forms[0].address.root;
  address.offset += forms[0].address.offset;
  address.terms.push_back({slots[BytesSlot], 1});
  for (auto [index, term] : enumerate(forms[0].address.terms))
    address.terms.push_back({slots[forms[0].firstSlot + index], term.scale});
}

/// Clang constructs an array in a loop that runs up to a pointer.
void compareOffsets(ICmpInst *test, const Address &left, const Address &right) {
  IRBuilder<> builder(test);
  for (auto [operand, address] :
       zip(test->operands(), std::array{&left, &right})) {
    operand.set(addTerms(builder, builder.getInt32(address->offset), *address));
  }
}

/// Most slots choose between one value and poison.
void simplifySlots(Function &function, ArrayRef<Instruction *> slots) {
  DominatorTree dominators(function);
  SimplifyQuery query(function.getDataLayout(), /*TLI=*/nullptr, &dominators);
  for (Instruction *slot : slots)
    if (Value *simpler = simplifyInstruction(slot, query))
      slot->replaceAllUsesWith(simpler);
  for (Instruction *slot : reverse(slots))
    if (slot->use_empty())
      slot->eraseFromParent();
}

} // namespace

Instruction *branchOnCopy(Value *condition, Instruction *original) {
  Instruction *thenEnd = nullptr, *elseEnd = nullptr;
  SplitBlockAndInsertIfThenElse(condition, original, &thenEnd, &elseEnd);
  Instruction *copy = original->clone();
  if (!original->use_empty()) {
    PHINode *result =
        PHINode::Create(original->getType(), 2, "", original->getIterator());
    original->replaceAllUsesWith(result);
    result->addIncoming(copy, thenEnd->getParent());
    result->addIncoming(original, elseEnd->getParent());
  }
  copy->insertBefore(thenEnd->getIterator());
  original->moveBefore(elseEnd->getIterator());
  return copy;
}

Error removePointerChoices(Function &function) {
  const DataLayout &layout = function.getDataLayout();
  if (none_of(instructions(function),
              [](Instruction &instruction) { return isChoice(&instruction); }))
    return Error::success();
  EliminateUnreachableBlocks(function);

  EquivalenceClasses<Value *> connected;
  SmallVector<Instruction *> choices, accesses;
  SmallVector<ICmpInst *> tests;
  for (Instruction &instruction : instructions(function)) {
    if (auto *test = dyn_cast<ICmpInst>(&instruction);
        test && test->getOperand(0)->getType()->isPointerTy())
      tests.push_back(test);
    if (Use *pointer = getAccessedPointer(instruction))
      if (isChoice(decompose(*pointer, layout).root))
        accesses.push_back(&instruction);
    if (!isChoice(&instruction))
      continue;
    choices.push_back(&instruction);
    connected.insert(&instruction);
    for (Value *alternative : getAlternatives(&instruction))
      if (Value *root = decompose(alternative, layout).root; isChoice(root))
        connected.unionSets(&instruction, root);
  }

  MapVector<Value *, Web> webs;
  auto getWeb = [&](Value *choice) -> Web & {
    return webs.try_emplace(connected.getLeaderValue(choice), layout)
        .first->second;
  };
  for (Instruction *choice : choices)
    getWeb(choice).parts[choice];
  for (Web &web : webs.values())
    if (Error error = web.splitChoices())
      return error;
  for (ICmpInst *test : tests) {
    Address sides[] = {decompose(test->getOperand(0), layout),
                       decompose(test->getOperand(1), layout)};
    for (Address &side : sides)
      if (isChoice(side.root))
        getWeb(side.root).resolve(side);
    if (sides[0].root == sides[1].root)
      compareOffsets(test, sides[0], sides[1]);
  }
  for (Instruction *access : reverse(accesses))
    getWeb(decompose(*getAccessedPointer(*access), layout).root)
        .rewriteAccess(access);

  // The old choices stay behind; pointers that nothing accesses are skipped.
  SmallVector<Instruction *> slots;
  for (Instruction *choice : choices)
    append_range(slots, getWeb(choice).parts[choice]);
  simplifySlots(function, slots);
  return Error::success();
}

} // namespace llvm::hlslres
