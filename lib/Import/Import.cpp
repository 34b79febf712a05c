// Orders the steps of the import.

#include "HLSLRes/Import/Import.h"

#include "Import/Memory/Address.h"
#include "Import/Prepare/Operations.h"
#include "Import/Translate/ModuleImporter.h"
#include "Steps.h"
#include "Utils/Flow/Anchors.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LLVMContext.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::importer;

/// Lists that keep a global alive for a linker say nothing about the shader.
static void removeKeepAliveLists(llvm::Module &module) {
  for (StringRef name :
       {"llvm.used", "llvm.compiler.used", "llvm.global.annotations"})
    if (llvm::GlobalVariable *list = module.getNamedGlobal(name);
        list && list->use_empty())
      list->eraseFromParent();
  for (llvm::GlobalVariable &global : module.globals())
    global.removeDeadConstantUsers();
}

/// Clang leaves `inbounds` off its steps into a cbuffer's arrays. With it, the
/// lack of it shows that the optimiser has moved part of an index.
static void markStepsInBounds(llvm::Module &module) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (auto *step = dyn_cast<llvm::GetElementPtrInst>(&instruction);
          step && step->getNumIndices() > 1)
        step->setIsInBounds(true);
}

/// Clang traps where a function ends without `return`. In HLSL only the result
/// is undefined.
static void repairMissingReturns(llvm::Module &module) {
  llvm::Function *trap = module.getFunction("llvm.trap");
  if (!trap)
    return;
  for (llvm::CallInst *call : ir::getCalls(*trap)) {
    llvm::Instruction *end = call->getNextNode();
    if (!isa<llvm::UnreachableInst>(end))
      continue;
    llvm::Type *type = call->getFunction()->getReturnType();
    llvm::ReturnInst::Create(
        module.getContext(),
        type->isVoidTy() ? nullptr : llvm::Constant::getNullValue(type),
        end->getIterator())
        ->setDebugLoc(call->getDebugLoc());
    end->eraseFromParent();
    call->eraseFromParent();
  }
}

/// The steps that need the functions as clang wrote them.
static llvm::Error repair(Program &program, bool isOptimized) {
  llvm::Module &module = *program.input.module;
  ir::widenStageBools(module);
  for (llvm::Function &function : module)
    if (!isOptimized && function.hasFnAttribute("hlsl.shader"))
      if (llvm::Error error =
              ir::describeSignature(function, program.stageElements))
        return error;
  if (!isOptimized) {
    markStepsInBounds(module);
    ir::foldLiteralAtan2(module);
    ir::repairBoolCasts(module);
    ir::widenBools(module);
    repairMissingReturns(module);
  }
  if (!isOptimized && program.input.isFromClang22)
    if (llvm::Error error = ir::repairMatrixTruncation(module))
      return error;
  removeKeepAliveLists(module);
  if (!isOptimized)
    if (llvm::Error error = ir::repairResourceStructs(module))
      return error;
  ir::guardConvergence(program.input, isOptimized);
  ir::rewriteBufferCalls(module, isOptimized);
  if (llvm::Error error = ir::rewriteAtomics(module, isOptimized))
    return error;
  if (llvm::Error error = ir::retypeConstantBufferMembers(module))
    return error;
  return program.input.isFromClang22
             ? ir::repairClang22Members(module, isOptimized)
             : llvm::Error::success();
}

static llvm::Error prepare(Program &program, const ImportOptions &options) {
  llvm::Module &module = *program.input.module;
  const llvm::Triple &triple = module.getTargetTriple();
  if (triple.empty())
    return ir::errorAt(ir::SourcePosition(),
                       "the module has no target triple; give -mtriple");
  if (!triple.isDXIL() && !triple.isSPIRV())
    return ir::errorAt(ir::SourcePosition(),
                       "the target triple '" + triple.str() +
                           "' is neither DXIL nor SPIR-V");
  ir::completeEntryPoints(module, options.entryPoint);
  // In clang's IR, only an entry point's code binds the cbuffers.
  if (triple.getEnvironment() != llvm::Triple::Library &&
      !ir::getConstantBuffers(module).empty() && !ir::hasEntryPoint(module) &&
      module.getNamedMetadata("llvm.ident"))
    return ir::errorAt(
        ir::SourcePosition(),
        "no entry point is named '" +
            (options.entryPoint.empty() ? "main" : options.entryPoint) + "'");
  if (llvm::Error error = ir::areEntryPointsOptNone(module, options.entryPoint)
                              .moveInto(program.isOptNone))
    return error;
  ir::upgradeHandleCalls(module);
  bool isOptimized = ir::isOptimized(module);
  llvm::StringMap<uint32_t> mentions;
  if (!isOptimized)
    mentions = ir::rankCounterMentions(module, options.entryPoint);
  if (llvm::Error error = repair(program, isOptimized))
    return error;
  if (llvm::Error error = ir::inlineIntoRoots(module, options.entryPoint)
                              .moveInto(program.functions))
    return error;
  for (llvm::Function *function : program.functions)
    if (isOptimized && function->hasFnAttribute("hlsl.shader") &&
        isa<llvm::UnreachableInst>(function->front().back()))
      return ir::errorAt(
          function->front().back(),
          "the optimiser has taken all of '" + function->getName() +
              "' for undefined behaviour; compile the HLSL itself");
  if (llvm::Error error =
          program.declarations.collect(module, program.functions))
    return error;
  for (ir::Declaration *declaration : program.declarations.sorted)
    if (auto rank = mentions.find(declaration->name); rank != mentions.end())
      declaration->counterMention = rank->second;

  for (llvm::Function *function : program.functions) {
    if (program.input.isFromClang22)
      ir::shortenClang22Copies(*function);
    ir::narrowCopyLoops(*function);
    if (llvm::Error error = ir::expandCopies(*function))
      return error;
    ir::promoteScalars(*function);
  }
  ir::replaceLibraryCalls(module);
  for (llvm::Function *function : program.functions) {
    if (llvm::Error error = ir::removePointerChoices(*function))
      return error;
    ir::splitCounterChoices(*function);
    if (!program.input.isFromClang22)
      if (llvm::Error error = ir::repairPaddedMatrices(*function, isOptimized))
        return error;
  }
  return llvm::Error::success();
}

OwningOpRef<ModuleOp> hlslres::importLLVMIR(llvm::MemoryBufferRef input,
                                            MLIRContext *context,
                                            const ImportOptions &options) {
  context
      ->loadDialect<HLSLResDialect, arith::ArithDialect, cf::ControlFlowDialect,
                    func::FuncDialect, math::MathDialect, ub::UBDialect,
                    vector::VectorDialect>();
  Location location =
      FileLineColLoc::get(context, input.getBufferIdentifier(), 0, 0);
  llvm::LLVMContext llvmContext;
  llvmContext.setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo *, void *) {});
  Program program;
  llvm::Error error =
      ir::readInput(input, options.triple, llvmContext).moveInto(program.input);
  if (error || (error = prepare(program, options))) {
    (void)report(std::move(error), location);
    return nullptr;
  }

  OwningOpRef<ModuleOp> output = ModuleOp::create(location);
  ModuleImporter importer(program, *output);
  if (failed(importer.run()) || failed(verify(*output)))
    return nullptr;
  addAnchors(*output);
  return output;
}
