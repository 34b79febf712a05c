// What the handles and references in selects and block arguments stand for.

#include "Choices.h"

#include "Analysis/Uniformity.h"

using namespace mlir;
using namespace mlir::hlslres;

bool Choices::isChoice(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return (argument ? !argument.getOwner()->isEntryBlock()
                   : isa<arith::SelectOp>(value.getDefiningOp())) &&
         isa<RefType, ResourceType>(value.getType());
}

static void forEachInput(Value choice, function_ref<void(Value)> visit) {
  if (auto select = choice.getDefiningOp<arith::SelectOp>()) {
    visit(select.getTrueValue());
    visit(select.getFalseValue());
    return;
  }
  forEachIncoming(cast<BlockArgument>(choice),
                  [&](Operation *, Value incoming) { visit(incoming); });
}

bool Choices::Facts::merge(const Facts &other) {
  SmallVector<unsigned, 2> all;
  std::set_union(origins.begin(), origins.end(), other.origins.begin(),
                 other.origins.end(), std::back_inserter(all));
  bool changed = all.size() != origins.size() ||
                 other.hasUnknownOrigin > hasUnknownOrigin ||
                 other.isNonUniform > isNonUniform;
  origins = std::move(all);
  hasUnknownOrigin |= other.hasUnknownOrigin;
  isNonUniform |= other.isNonUniform;
  return changed;
}

Choices::Facts Choices::describeSource(Value source) {
  Facts result;
  Operation *op = source ? source.getDefiningOp() : nullptr;
  const void *key = op;
  std::optional<int64_t> index;
  if (auto handle = dyn_cast_or_null<HandleOpInterface>(op)) {
    key = handle.getResourceAttr().getAsOpaquePointer();
    result.isNonUniform = handle.getNonUniform();
    if (handle.getIndex())
      index = getConstantIntValue(handle.getIndex());
  } else if (auto address = dyn_cast_or_null<AddressOfOp>(op)) {
    key = address.getGlobalAttr().getAsOpaquePointer();
  } else if (!isa_and_present<VariableOp>(op)) {
    result.hasUnknownOrigin = !isa_and_present<ub::PoisonOp>(op);
    return result;
  }
  auto [entry, isNew] = originNumbers.try_emplace(key, origins.size());
  if (isNew)
    origins.push_back({op, index});
  else if (origins[entry->second].onlyIndex != index)
    origins[entry->second].onlyIndex.reset();
  result.origins.push_back(entry->second);
  return result;
}

Choices::Choices(FunctionOpInterface function) : function(function) {
  SmallVector<Value> choices;
  for (Block *block : getBlocksInOrder(function.getFunctionBody())) {
    llvm::copy_if(block->getArguments(), std::back_inserter(choices), isChoice);
    block->walk([&](arith::SelectOp select) {
      if (isChoice(select))
        choices.push_back(select);
    });
  }

  DenseMap<Value, SmallVector<Value, 2>> followers;
  for (Value choice : choices) {
    Facts own;
    forEachInput(choice, [&](Value input) {
      if (input && isChoice(input))
        followers[input].push_back(choice);
      else
        own.merge(describeSource(input));
    });
    facts[choice] = std::move(own);
  }
  llvm::SetVector<Value> pending(choices.rbegin(), choices.rend());
  while (!pending.empty()) {
    Value choice = pending.pop_back_val();
    for (Value follower : followers[choice])
      if (facts[follower].merge(facts[choice]))
        pending.insert(follower);
  }
  markVaryingChoices();
}

/// Each index that the source names may be uniform while the choice among them
/// is not.
void Choices::markVaryingChoices() {
  if (llvm::none_of(origins, [](const Origin &origin) {
        return origin.example->getNumOperands() != 0 && !origin.onlyIndex;
      }))
    return;
  Uniformity uniformity(function);
  for (auto &[choice, known] : facts)
    known.isNonUniform |= llvm::any_of(choice.getUses(), [&](OpOperand &use) {
      return uniformity.varies(use);
    });
}

ArrayRef<unsigned> Choices::getOrigins(Value choice) const {
  auto found = facts.find(choice);
  if (found == facts.end() || found->second.hasUnknownOrigin)
    return {};
  return found->second.origins;
}

Value Choices::getWord(uint32_t value) {
  Value &word = words[value];
  if (!word) {
    auto builder = OpBuilder::atBlockBegin(&function.front());
    word = createWord(builder, function.getLoc(), value);
  }
  return word;
}

Value Choices::mirror(Value choice, DenseMap<Value, Value> &mirrors,
                      function_ref<Value(Value)> getSource) {
  SmallVector<Value> unfilled;
  auto get = [&](Value value) {
    if (Value source = getSource(value))
      return source;
    Value &result = mirrors[value];
    if (result)
      return result;
    unfilled.push_back(value);
    Value zero = getWord(0);
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      Block *block = argument.getOwner();
      for (BlockOperand &edge : block->getUses())
        cast<BranchOpInterface>(edge.getOwner())
            .getSuccessorOperands(edge.getOperandNumber())
            .append(zero);
      return result = block->addArgument(zero.getType(), value.getLoc());
    }
    auto select = value.getDefiningOp<arith::SelectOp>();
    OpBuilder builder(select);
    return result = arith::SelectOp::create(builder, value.getLoc(),
                                            select.getCondition(), zero, zero);
  };

  Value result = get(choice);
  while (!unfilled.empty()) {
    Value value = unfilled.pop_back_val();
    Value copy = mirrors[value];
    if (Operation *select = value.getDefiningOp()) {
      for (unsigned side : {1, 2})
        copy.getDefiningOp()->setOperand(side, get(select->getOperand(side)));
      continue;
    }
    for (BlockOperand &edge : value.getParentBlock()->getUses()) {
      auto getPassed = [&] {
        return cast<BranchOpInterface>(edge.getOwner())
            .getSuccessorOperands(edge.getOperandNumber());
      };
      // This may add operands to the branch, so ask for them again after it.
      Value incoming =
          get(getPassed()[cast<BlockArgument>(value).getArgNumber()]);
      edge.getOwner()->setOperand(
          getPassed().getOperandIndex(cast<BlockArgument>(copy).getArgNumber()),
          incoming);
    }
  }
  return result;
}

Value Choices::getSelector(Value choice) {
  return mirror(choice, selectors, [&](Value value) {
    Facts source = isChoice(value) ? Facts() : describeSource(value);
    ArrayRef<unsigned> numbers =
        isChoice(value) ? getOrigins(value) : ArrayRef(source.origins);
    if (numbers.size() > 1)
      return Value();
    return getWord(numbers.empty() ? 0 : numbers.front());
  });
}

Value Choices::create(OpBuilder &builder, Location loc, Value choice,
                      unsigned origin, Value isOrigin) {
  auto [example, onlyIndex] = origins[origin];
  if (isa<VariableOp>(example)) {
    example->moveBefore(&function.front(), function.front().begin());
    return example->getResult(0);
  }

  Value index;
  if (onlyIndex) {
    index = getWord(*onlyIndex);
  } else if (example->getNumOperands() != 0) {
    index = mirror(choice, indices, [&](Value value) {
      if (!getOrigins(value).empty())
        return Value();
      auto handle = value.getDefiningOp<HandleOpInterface>();
      return handle && handle.getIndex() ? handle.getIndex() : getWord(0);
    });
    if (isOrigin)
      index =
          arith::SelectOp::create(builder, loc, isOrigin, index, getWord(0));
  }
  Operation *copy = builder.clone(*example);
  copy->setLoc(loc);
  if (index) {
    copy->setOperand(0, index);
    cast<HandleOpInterface>(copy).setNonUniform(!onlyIndex &&
                                                facts[choice].isNonUniform);
  }
  return copy->getResult(0);
}
