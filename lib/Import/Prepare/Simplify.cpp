// Runs a short list of LLVM's function passes. Nothing here removes a resource
// or a store to a handle's global.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LastRunTrackingAnalysis.h"
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/GlobalStatus.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

namespace llvm::hlslres {
namespace {

constexpr uint64_t maxUnrolledInstructions = 50000;
constexpr uint64_t maxLocalizedBytes = 1024;
constexpr uint64_t maxTableElements = 4096;
constexpr unsigned maxUnrollRounds = 6;

/// A `static` that only an entry point uses is one of its locals, and one that
/// is never written is a constant. One that is never read is left to the
/// dialect.
void localizeStatics(Module &module) {
  for (GlobalVariable &global : module.globals()) {
    Type *type = global.getValueType();
    GlobalStatus status;
    if (!global.hasLocalLinkage() || global.isConstant() ||
        global.getAddressSpace() == 3 || containsHandle(type) ||
        GlobalStatus::analyzeGlobal(&global, status) || !status.IsLoaded)
      continue;
    if (status.StoredType == GlobalStatus::NotStored) {
      global.setConstant(true);
      continue;
    }
    if (status.HasMultipleAccessingFunctions ||
        !status.AccessingFunction->hasFnAttribute("hlsl.shader") ||
        module.getDataLayout().getTypeAllocSize(type) > maxLocalizedBytes)
      continue;
    convertUsersOfConstantsToInstructions(&global);
    auto *function = const_cast<Function *>(status.AccessingFunction);
    IRBuilder<> builder(&function->front().front());
    Value *local = builder.CreateAlloca(type);
    builder.SetInsertPointPastAllocas(function);
    builder.CreateStore(global.getInitializer(), local);
    global.replaceAllUsesWith(
        builder.CreatePointerBitCastOrAddrSpaceCast(local, global.getType()));
  }
}

/// Returns the one value that each element of a local array is ever given.
Constant *getOnlyValue(AllocaInst *local) {
  auto *type = dyn_cast<ArrayType>(local->getAllocatedType());
  if (!type || type->getElementType()->isAggregateType() ||
      containsHandle(type) || type->getNumElements() > maxTableElements)
    return nullptr;
  const DataLayout &layout = local->getDataLayout();
  uint64_t stride = layout.getTypeAllocSize(type->getElementType());
  SmallVector<Constant *> elements(type->getNumElements());
  SmallVector<Instruction *> users = {local};
  while (!users.empty()) {
    Instruction *user = users.pop_back_val();
    if (isa<AllocaInst, GetElementPtrInst>(user)) {
      for (User *next : user->users())
        users.push_back(cast<Instruction>(next));
      continue;
    }
    if (isa<LoadInst>(user) && !user->isVolatile())
      continue;
    auto *store = dyn_cast<StoreInst>(user);
    auto *value = store && store->isSimple()
                      ? dyn_cast<Constant>(store->getValueOperand())
                      : nullptr;
    if (!value || value->getType() != type->getElementType())
      return nullptr;
    Address address = decompose(store->getPointerOperand(), layout);
    uint64_t index = address.offset / stride;
    if (!address.terms.empty() || address.offset % stride ||
        index >= elements.size() ||
        (elements[index] && elements[index] != value))
      return nullptr;
    elements[index] = value;
  }
  llvm::replace(elements, static_cast<Constant *>(nullptr),
                Constant::getNullValue(type->getElementType()));
  return ConstantArray::get(type, elements);
}

/// Such an array is undefined before its stores, so it may as well be a
/// constant.
void makeTablesConstant(Function &function) {
  DenseMap<Value *, GlobalVariable *> tables;
  SmallVector<AllocaInst *> locals;
  for (Instruction &instruction : function.front()) {
    auto *local = dyn_cast<AllocaInst>(&instruction);
    if (Constant *value = local ? getOnlyValue(local) : nullptr) {
      tables[local] = new GlobalVariable(
          *function.getParent(), value->getType(), /*isConstant=*/true,
          GlobalValue::PrivateLinkage, value, "table", nullptr,
          GlobalValue::NotThreadLocal, local->getAddressSpace());
      locals.push_back(local);
    }
  }
  if (locals.empty())
    return;
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *store = dyn_cast<StoreInst>(&instruction);
        store && tables.contains(decompose(store->getPointerOperand(),
                                           function.getDataLayout())
                                     .root))
      store->eraseFromParent();
  for (AllocaInst *local : locals)
    local->replaceAllUsesWith(tables[local]);
}

bool hasUnrollAttribute(const Loop *loop) {
  return getBooleanLoopAttribute(loop, "llvm.loop.unroll.enable") ||
         getBooleanLoopAttribute(loop, "llvm.loop.unroll.full") ||
         findOptionMDForLoop(loop, "llvm.loop.unroll.count");
}

/// The last integer operand of a texture's sample or load; otherwise null.
Value *getTexelOffset(Instruction &instruction) {
  StringRef name = getOperationName(&instruction);
  if (name.starts_with("resource.sample") || name == "resource.load.level" ||
      name == "resource.load.sample")
    for (Value *operand : reverse(cast<CallInst>(instruction).args()))
      if (operand->getType()->isIntOrIntVectorTy())
        return operand;
  return nullptr;
}

/// Vulkan and the older shader models need a sample's offset to be a constant,
/// so DXC unrolls the loops in which it changes.
bool changesTexelOffset(const Loop *loop) {
  if (getBooleanLoopAttribute(loop, "llvm.loop.unroll.disable"))
    return false;
  for (BasicBlock *block : loop->blocks())
    for (Instruction &instruction : *block)
      if (Value *offset = getTexelOffset(instruction);
          offset && !loop->isLoopInvariant(offset))
        return true;
  return false;
}

bool isInnermostWithOffset(const Loop *loop) {
  return changesTexelOffset(loop) && none_of(*loop, changesTexelOffset);
}

class Simplifier {
public:
  Simplifier();
  void promoteLocals(Function &function) {
    run(function, SROAPass(SROAOptions::PreserveCFG));
  }
  void unroll(Function &function, bool cleansUp);
  void optimize(Function &function);

private:
  template <typename... Analyses>
  void registerAnalyses() {
    (analyses.registerPass([] { return Analyses(); }), ...);
  }
  template <typename Pass>
  void run(Function &function, Pass pass) {
    analyses.invalidate(function, pass.run(function, analyses));
  }
  void cleanUp(Function &function);
  bool unrollMarkedLoops(Function &function, bool (*isMarked)(const Loop *));

  ModuleAnalysisManager moduleAnalyses;
  FunctionAnalysisManager analyses;
};

Simplifier::Simplifier() {
  moduleAnalyses.registerPass([] { return ProfileSummaryAnalysis(); });
  analyses.registerPass(
      [&] { return ModuleAnalysisManagerFunctionProxy(moduleAnalyses); });
  analyses.registerPass([] {
    AAManager aliases;
    aliases.registerFunctionAnalysis<BasicAA>();
    return aliases;
  });
  registerAnalyses<AssumptionAnalysis, BasicAA, DominatorTreeAnalysis,
                   LastRunTrackingAnalysis, LoopAnalysis, MemorySSAAnalysis,
                   OptimizationRemarkEmitterAnalysis,
                   PassInstrumentationAnalysis, PostDominatorTreeAnalysis,
                   ScalarEvolutionAnalysis, TargetIRAnalysis,
                   TargetLibraryAnalysis, BlockFrequencyAnalysis,
                   BranchProbabilityAnalysis>();
}

void Simplifier::cleanUp(Function &function) {
  run(function, EarlyCSEPass(/*UseMemorySSA=*/true));
  run(function, SimplifyCFGPass());
  run(function, InstCombinePass());
}

/// Unrolls each marked loop whose trip count is known, inner loops first.
bool Simplifier::unrollMarkedLoops(Function &function,
                                   bool (*isMarked)(const Loop *)) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  SmallVector<Loop *> marked =
      to_vector(make_filter_range(loops.getLoopsInPreorder(), isMarked));
  if (marked.empty())
    return false;
  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto &assumptions = analyses.getResult<AssumptionAnalysis>(function);
  for (Loop *loop : to_vector(loops)) {
    simplifyLoop(loop, &dominators, &loops, &evolution, &assumptions,
                 /*MSSAU=*/nullptr, /*PreserveLCSSA=*/false);
  }
  for (Loop *loop : loops)
    formLCSSARecursively(*loop, dominators, &loops, &evolution);

  bool isChanged = false;
  for (Loop *loop : reverse(marked)) {
    uint64_t size = 0;
    for (BasicBlock *block : loop->blocks())
      size += block->size();
    UnrollLoopOptions options{};
    options.Count = evolution.getSmallConstantMaxTripCount(loop);
    options.Force = true;
    if (options.Count && options.Count * size <= maxUnrolledInstructions)
      isChanged |= UnrollLoop(loop, options, &loops, &evolution, &dominators,
                              &assumptions,
                              &analyses.getResult<TargetIRAnalysis>(function),
                              /*ORE=*/nullptr, /*PreserveLCSSA=*/true) !=
                   LoopUnrollResult::Unmodified;
  }
  analyses.invalidate(function, PreservedAnalyses::none());
  return isChanged;
}

void Simplifier::unroll(Function &function, bool cleansUp) {
  // An inner loop's bounds may be known only once the outer one is unrolled.
  for (unsigned round = 0; round < maxUnrollRounds; ++round) {
    if (!unrollMarkedLoops(function, hasUnrollAttribute) &&
        !unrollMarkedLoops(function, isInnermostWithOffset) &&
        !unrollMarkedLoops(function, changesTexelOffset))
      return;
    promoteLocals(function);
    if (cleansUp)
      cleanUp(function);
  }
}

void Simplifier::optimize(Function &function) {
  cleanUp(function);
  unroll(function, /*cleansUp=*/true);
  promoteLocals(function);
  run(function, EarlyCSEPass(/*UseMemorySSA=*/true));
  makeTablesConstant(function);
  run(function, ADCEPass());
  run(function, SimplifyCFGPass());
}

} // namespace

void promoteLocals(ArrayRef<Function *> functions) {
  Simplifier simplifier;
  for (Function *function : functions) {
    simplifier.promoteLocals(*function);
    simplifier.unroll(*function, /*cleansUp=*/false);
  }
}

void optimizeFunctions(ArrayRef<Function *> functions) {
  // Indices and the integers that LLVM prefers are 32 bits wide on a GPU.
  Module &module = *functions.front()->getParent();
  std::string layout = module.getDataLayoutStr();
  unsigned pointer = module.getDataLayout().getPointerSizeInBits();
  module.setDataLayout((layout + (layout.empty() ? "p:" : "-p:") +
                        Twine(pointer) + ":" + Twine(pointer) + ":" +
                        Twine(pointer) + ":32")
                           .str());
  localizeStatics(module);
  Simplifier simplifier;
  for (Function *function : functions) {
    simplifier.promoteLocals(*function);
    simplifier.optimize(*function);
  }
}

} // namespace llvm::hlslres
