// Changes a module at random, so that it still verifies. Changes to its bytes
// almost never do, and so never reach the passes.

#include "Mutate.h"

#include "Driver/Job.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

#include <random>

using namespace mlir;

namespace {

class Mutator {
public:
  Mutator(ModuleOp module, std::mt19937 &random)
      : builder(module.getContext()), random(random) {
    module.walk([&](Operation *op) {
      if (op->getParentOfType<FunctionOpInterface>())
        ops.push_back(op);
    });
  }

  void mutate() {
    if (ops.empty())
      return;
    Operation *op = pick(ops);
    builder.setInsertionPoint(op);
    switch (random() % 6) {
    case 0:
      if (op->use_empty() && !op->mightHaveTrait<OpTrait::IsTerminator>())
        op->erase();
      return;
    case 1:
      return addCopyBefore(op);
    case 2:
      return addEdgeBefore(op);
    case 3:
      return borrowProperties(op);
    default:
      return changeOperand(op);
    }
  }

private:
  template <typename T>
  T pick(const SmallVector<T> &items) {
    return items[random() % items.size()];
  }

  Value makeValue(Type type, Operation *user) {
    SmallVector<Value> known;
    for (Operation *op : ops)
      for (Value value :
           llvm::concat<Value>(op->getResults(), op->getOperands()))
        if (value.getType() == type &&
            value.getParentRegion() == user->getParentRegion() &&
            dominance.properlyDominates(value, user))
          known.push_back(value);
    Location loc = user->getLoc();
    if (known.empty() || random() % 5 == 0) {
      if (!type.isSignlessInteger() || random() % 4 == 0)
        return ub::PoisonOp::create(builder, loc, type);
      int64_t number = pick<int64_t>({0, 1, -1, 2, 31, 64, INT32_MIN});
      return arith::ConstantIntOp::create(
          builder, loc, type,
          APInt(64, number).sextOrTrunc(type.getIntOrFloatBitWidth()));
    }
    if (random() % 4 != 0)
      return pick(known);
    Value condition = makeCondition(loc), first = pick(known);
    return arith::SelectOp::create(builder, loc, condition, first, pick(known));
  }

  Value makeCondition(Location loc) {
    return hlslres::SpecConstantOp::create(builder, loc, 99,
                                           builder.getBoolAttr(random() % 2));
  }

  void changeOperand(Operation *op) {
    if (op->getNumOperands() == 0)
      return;
    OpOperand &operand = op->getOpOperand(random() % op->getNumOperands());
    operand.set(makeValue(operand.get().getType(), op));
  }

  void addCopyBefore(Operation *place) {
    Operation *model = pick(ops);
    if (model->getNumRegions() ||
        model->mightHaveTrait<OpTrait::IsTerminator>())
      return;
    IRMapping mapping;
    for (Value operand : model->getOperands())
      mapping.map(operand, makeValue(operand.getType(), place));
    builder.clone(*model, mapping);
  }

  /// This makes loops too, irreducible ones among them.
  void addEdgeBefore(Operation *op) {
    Block *from = op->getBlock(), *to = pick(ops)->getBlock();
    if (from->getParent() != to->getParent() ||
        !isa<FunctionOpInterface>(from->getParentOp()))
      return;
    bool toRest = to->isEntryBlock();
    SmallVector<Value> values;
    if (!toRest)
      for (Type type : to->getArgumentTypes())
        values.push_back(makeValue(type, op));
    Value condition = makeValue(builder.getI1Type(), op);
    Block *rest = from->splitBlock(op);
    builder.setInsertionPointToEnd(from);
    cf::CondBranchOp::create(builder, op->getLoc(), condition,
                             toRest ? rest : to, values, rest, ValueRange());
  }

  void borrowProperties(Operation *op) {
    auto kin = llvm::filter_to_vector(ops, [&](Operation *other) {
      return other->getName() == op->getName() &&
             other->getNumOperands() == op->getNumOperands();
    });
    if (op->getPropertiesStorageSize())
      op->copyProperties(pick(kin)->getPropertiesStorage());
  }

  OpBuilder builder;
  std::mt19937 &random;
  DominanceInfo dominance;
  SmallVector<Operation *> ops;
};

} // namespace

std::optional<std::string> mutateModule(StringRef text, unsigned seed) {
  static std::unique_ptr<MLIRContext> context = hlslres::createContext();
  context->loadDialect<hlslres::HLSLResDialect, cf::ControlFlowDialect>();
  ScopedDiagnosticHandler quiet(context.get(), [](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(text.str(), context.get());
  if (!module)
    return std::nullopt;

  std::mt19937 random(seed);
  for (unsigned tries = 1 + random() % 8; tries > 0; --tries) {
    OwningOpRef<ModuleOp> changed = module->clone();
    Mutator(*changed, random).mutate();
    if (succeeded(verify(*changed)))
      module = std::move(changed);
  }
  std::string result;
  llvm::raw_string_ostream stream(result);
  module->print(stream);
  return result;
}
