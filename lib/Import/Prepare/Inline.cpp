// Chooses the functions to import and inlines the others into them.

#include "Import/Memory/Address.h"
#include "Import/Steps.h"
#include "Operations.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace llvm::hlslres {
namespace {

constexpr uint64_t maxInlinedInstructions = 1000000;

bool isEntryPoint(const Function &function) {
  return !function.isDeclaration() && function.hasFnAttribute("hlsl.shader");
}

Function *getDefinedCallee(const Instruction &instruction) {
  auto *call = dyn_cast<CallInst>(&instruction);
  Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isDeclaration() ? callee : nullptr;
}

/// Drops the promises that shaders do not keep, and puts scalars into registers
/// once here rather than in every inlined copy.
void cleanUp(Function &function) {
  AttributeMask promises;
  for (auto kind :
       {Attribute::NoFPClass, Attribute::NoUndef, Attribute::NoAlias})
    promises.addAttribute(kind);
  function.removeRetAttrs(promises);
  for (Argument &argument : function.args())
    argument.removeAttrs(promises);
  for (StringRef name : {"no-nans-fp-math", "no-infs-fp-math"})
    function.removeFnAttr(name);
  function.removeFnAttr(Attribute::OptimizeNone);
  function.clearGC();

  EliminateUnreachableBlocks(function);
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction))
      call->setAttributes({});
  promoteScalars(function);
  addShields(function);
}

class Inliner {
public:
  explicit Inliner(bool isLibrary) : isLibrary(isLibrary) {}

  /// Cleans up all that `root` reaches; refuses recursion and a huge result.
  Error survey(Function *root);
  Error inlineInto(Function &root);

  SetVector<Function *> roots;

private:
  struct Frame {
    Function *function;
    inst_iterator next;
    uint64_t size = 0;
  };

  bool staysCall(Function &callee);
  static Error refuseCycle(ArrayRef<Frame> stack, Function *callee);

  bool isLibrary;
  /// After inlining; 0 while the function is on the stack.
  DenseMap<Function *, uint64_t> sizes;
  uint64_t totalSize = 0;
  DenseMap<Function *, bool> keptCallees;
};

/// A reference in hlslres is to a whole variable, so each call must pass one.
Type *getReferencedType(Argument &parameter) {
  Type *type = parameter.getPointeeInMemoryValueType();
  for (CallInst *call : getCalls(*parameter.getParent())) {
    auto *local =
        dyn_cast<AllocaInst>(call->getArgOperand(parameter.getArgNo()));
    if (!local || (type && type != local->getAllocatedType()))
      return nullptr;
    type = local->getAllocatedType();
  }
  return parameter.hasByValAttr() || (type && containsHandle(type)) ? nullptr
                                                                    : type;
}

bool Inliner::staysCall(Function &callee) {
  if (!isLibrary || callee.getReturnType()->isPointerTy() ||
      (!roots.contains(&callee) && !callee.hasFnAttribute(Attribute::NoInline)))
    return false;
  auto [known, isNew] = keptCallees.try_emplace(&callee, false);
  if (!isNew)
    return known->second;
  for (Argument &parameter : callee.args()) {
    if (!parameter.getType()->isPointerTy())
      continue;
    Type *type = getReferencedType(parameter);
    if (!type)
      return false;
    if (!parameter.hasPointeeInMemoryValueAttr())
      parameter.addAttr(Attribute::getWithByRefType(callee.getContext(), type));
  }
  return known->second = true;
}

Error Inliner::refuseCycle(ArrayRef<Frame> stack, Function *callee) {
  std::string cycle;
  for (const Frame &frame : stack.drop_until(
           [&](const Frame &frame) { return frame.function == callee; }))
    cycle += getSourceName(*frame.function) + " -> ";
  return errorAt(*stack.back().next,
                 "recursion is not allowed: " + cycle + getSourceName(*callee));
}

Error Inliner::survey(Function *root) {
  SmallVector<Frame> stack;
  auto enter = [&](Function *function) {
    if (!sizes.try_emplace(function, 0).second)
      return false;
    cleanUp(*function);
    stack.push_back({function, inst_begin(function)});
    return true;
  };
  enter(root);
  while (!stack.empty()) {
    Frame &frame = stack.back();
    if (frame.next == inst_end(frame.function)) {
      sizes[frame.function] = frame.size;
      stack.pop_back();
      continue;
    }
    if (Function *callee = getDefinedCallee(*frame.next)) {
      if (enter(callee))
        continue;
      if (sizes[callee] == 0)
        return refuseCycle(stack, callee);
      if (staysCall(*callee))
        roots.insert(callee);
      else
        frame.size = SaturatingAdd(frame.size, sizes[callee]);
    }
    frame.size = SaturatingAdd<uint64_t>(frame.size, 1);
    ++frame.next;
  }
  totalSize = SaturatingAdd(totalSize, sizes[root]);
  if (totalSize > maxInlinedInstructions)
    return errorAt(getPosition(*root),
                   "'" + getSourceName(*root) + "' has more than " +
                       Twine(maxInlinedInstructions) +
                       " instructions once its calls are inlined");
  return Error::success();
}

Error Inliner::inlineInto(Function &root) {
  // Last call first, so that splitting a block moves few instructions.
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(root))
    if (getDefinedCallee(instruction))
      calls.push_back(cast<CallBase>(&instruction));
  while (!calls.empty()) {
    CallBase *call = calls.pop_back_val();
    Function *callee = getDefinedCallee(*call);
    if (!callee || staysCall(*callee))
      continue;
    InlineFunctionInfo info;
    InlineResult result =
        InlineFunction(*call, info, /*MergeAttributes=*/false,
                       /*CalleeAAR=*/nullptr, /*InsertLifetime=*/false);
    if (!result.isSuccess())
      return errorAt(*call, "cannot inline '" + getSourceName(*callee) +
                                "': " + result.getFailureReason());
    append_range(calls, info.InlinedCallSites);
  }
  return Error::success();
}

void addExports(Module &module, SetVector<Function *> &roots) {
  for (Function &function : module)
    if (!function.isDeclaration() && function.hasExternalLinkage() &&
        (!function.hasHiddenVisibility() || isEntryPoint(function)))
      roots.insert(&function);
  // Nothing calls a library's initializers, which make its handles.
  GlobalVariable *list = module.getNamedGlobal("llvm.global_ctors");
  if (!list || !list->hasInitializer())
    return;
  for (Value *entry : list->getInitializer()->operands())
    if (auto *function = dyn_cast_if_present<Function>(
            cast<Constant>(entry)->getAggregateElement(1U));
        function && !function->isDeclaration()) {
      function->setLinkage(GlobalValue::ExternalLinkage);
      roots.insert(function);
    }
}

} // namespace

void promoteScalars(Function &function) {
  SmallVector<AllocaInst *> locals;
  for (Instruction &instruction : instructions(function))
    if (auto *local = dyn_cast<AllocaInst>(&instruction);
        local && isa<Constant>(local->getArraySize()))
      locals.push_back(local);
  for (AllocaInst *local : reverse(locals))
    local->moveBefore(function.front().begin());
  erase_if(locals,
           [](AllocaInst *local) { return !isAllocaPromotable(local); });
  if (!locals.empty()) {
    DominatorTree dominators(function);
    PromoteMemToReg(locals, dominators);
  }
}

bool isOptimized(Module &module) {
  for (Function &function : module) {
    if (function.hasOptNone())
      return false;
    for (Instruction &instruction : instructions(function)) {
      auto *local = dyn_cast<AllocaInst>(&instruction);
      Function *callee = getDefinedCallee(instruction);
      if ((local && isAllocaPromotable(local)) ||
          (callee && callee->hasFnAttribute(Attribute::AlwaysInline)))
        return false;
    }
  }
  return true;
}

Expected<SmallVector<Function *>> inlineIntoRoots(Module &module,
                                                  StringRef entryPoint) {
  Function *chosen = module.getFunction(entryPoint);
  if (chosen && !isEntryPoint(*chosen))
    chosen = nullptr;
  bool isLibrary = !chosen && (module.getTargetTriple().getEnvironment() ==
                                   Triple::Library ||
                               none_of(module, isEntryPoint));
  Inliner inliner(isLibrary);
  if (isLibrary)
    addExports(module, inliner.roots);
  for (Function &function : module)
    if (chosen ? &function == chosen : isEntryPoint(function))
      inliner.roots.insert(&function);

  // Surveying adds the callees that stay calls.
  for (size_t next = 0; next < inliner.roots.size();)
    if (Error error = inliner.survey(inliner.roots[next++]))
      return error;
  for (Function *root : inliner.roots)
    if (Error error = inliner.inlineInto(*root))
      return error;

  removeShields(module);

  SmallVector<Function *> kept;
  for (Function &function : module) {
    if (inliner.roots.contains(&function))
      kept.push_back(&function);
    else if (!function.isDeclaration())
      function.deleteBody();
  }
  return kept;
}

} // namespace llvm::hlslres
