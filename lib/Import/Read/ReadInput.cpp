// Parses and verifies LLVM IR without letting LLVM end the process.

#include "Import/Prepare/Operations.h"
#include "Import/Steps.h"
#include "Support/Platform.h"
#include "Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

namespace llvm::hlslres {
namespace {

/// Clang narrows a matrix of bools that it passes with the wrong instruction.
void repairBoolMatrices(std::string &text) {
  constexpr StringLiteral wrong = "= addrspacecast <",
                          right = "= trunc         <";
  for (size_t at = 0; (at = StringRef(text).find(wrong, at)) != StringRef::npos;
       ++at)
    if (StringRef(text)
            .substr(at + wrong.size())
            .drop_while(isDigit)
            .starts_with(" x i32>"))
      text.replace(at, right.size(), right);
}

/// Clang chooses between DXIL handles with phis and selects, which LLVM allows
/// only for SPIR-V's. getHandleName takes the prefix off again.
void disguiseDXILHandles(std::string &text) {
  constexpr StringLiteral key = "target(\"dx.";
  std::string result;
  size_t done = 0;
  for (size_t at = 0; (at = StringRef(text).find(key, at)) != StringRef::npos;
       at += key.size()) {
    if (StringRef(text).substr(at + key.size()).starts_with("Padding"))
      continue;
    result.append(text, done, at - done).append("target(\"spirv.dx.");
    done = at + key.size();
  }
  if (done)
    text = std::move(result.append(text, done));
}

Error parseText(const std::string &text, StringRef triple, Module &module,
                AsmParserContext *lines) {
  StringRef file = module.getModuleIdentifier();
  SourceMgr sources;
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(text, file), SMLoc());
  sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  // As in LLVM's tools, a module without a data layout has its triple's.
  auto chooseLayout = [&](StringRef own,
                          StringRef layout) -> std::optional<std::string> {
    Triple chosen(Triple::normalize(triple.empty() ? own : triple));
    bool isShader = chosen.isDXIL() || chosen.isSPIRV();
    if (isShader || !triple.empty())
      module.setTargetTriple(chosen);
    if (isShader && layout.empty())
      return chosen.computeDataLayout();
    return std::nullopt;
  };
  SMDiagnostic problem;
  // Upgrading debug info aborts on a module that does not verify.
  if (!LLParser(text, sources, problem, &module, /*Index=*/nullptr,
                module.getContext(),
                /*Slots=*/nullptr, lines)
           .Run(/*UpgradeDebugInfo=*/false, chooseLayout))
    return Error::success();
  return errorAt({file, unsigned(std::max(problem.getLineNo(), 0)),
                  unsigned(problem.getColumnNo() + 1)},
                 "malformed LLVM IR: " + problem.getMessage());
}

Expected<std::string> printBitcode(MemoryBufferRef buffer) {
  LLVMContext context;
  context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  // Materializing the module as a whole would abort if it does not verify.
  std::unique_ptr<Module> module;
  if (Error error = getLazyBitcodeModule(buffer, context).moveInto(module))
    return error;
  if (Error error = module->materializeMetadata())
    return error;
  for (Function &function : *module)
    if (Error error = function.materialize())
      return error;
  std::string text;
  raw_string_ostream stream(text);
  module->print(stream, /*AAW=*/nullptr);
  return text;
}

Expected<std::string> disassemble(MemoryBufferRef buffer) {
  Expected<std::string> text = mlir::hlslres::platform::runIsolated(
      buffer.getBufferSize(), [&] { return printBitcode(buffer); });
  if (text)
    return text;
  std::string message = toString(text.takeError());
  if (StringRef(message).contains("Producer: 'LLVM23"))
    message = "clang 23's bitcode is not supported; use its text form (.ll)";
  return errorAt(SourcePosition(), "cannot read LLVM bitcode: " + message);
}

void attachLines(Module &module, const AsmParserContext &lines) {
  DIBuilder builder(module);
  DIFile *file = builder.createFile(module.getModuleIdentifier(), "");
  DISubprogram *scope =
      builder.createFunction(file, "", "", file, 1, nullptr, 1);
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto range = lines.getInstructionLocation(&instruction))
        instruction.setDebugLoc(
            DILocation::getDistinct(module.getContext(), range->Start.Line + 1,
                                    range->Start.Col + 1, scope));
}

Error verify(Module &module, const AsmParserContext &lines) {
  std::string report;
  raw_string_ostream stream(report);
  if (!verifyModule(module, &stream))
    return Error::success();
  SourcePosition position;
  for (Function &function : module) {
    auto range = lines.getFunctionLocation(&function);
    if (range && !function.empty() && verifyFunction(function)) {
      position = {module.getModuleIdentifier(), range->Start.Line + 1, 1};
      break;
    }
  }
  auto [rule, subjects] = StringRef(report).split('\n');
  return errorAt(position, "malformed LLVM IR: " + rule + " " +
                               subjects.split('\n').first.trim());
}

bool isFromClang22(const Module &module) {
  const NamedMDNode *producers = module.getNamedMetadata("llvm.ident");
  return producers && any_of(producers->operands(), [](const MDNode *node) {
           return cast<MDString>(node->getOperand(0))
               ->getString()
               .contains("clang version 22.");
         });
}

} // namespace

static Expected<Input> readText(std::string text, StringRef file,
                                StringRef triple, bool hasOwnLines,
                                LLVMContext &context) {
  std::optional<std::string> adapted = adaptClang23Text(text);
  if (adapted)
    text = std::move(*adapted);
  else if (!StringRef(text).contains("target datalayout"))
    text = adaptClang23Code(text); // Nothing shows its version.
  repairBoolMatrices(text);
  disguiseDXILHandles(text);
  AsmParserContext lines;
  bool needsLines = hasOwnLines && !StringRef(text).contains("!llvm.dbg.cu");
  if (Error error = checkText(text, file))
    return error;
  Input input;
  input.module = std::make_unique<Module>(file, context);
  Module &module = *input.module;
  SmallVector<GlobalVariable *> undeclared = reserveIntrinsics(text, module);
  if (Error error =
          parseText(text, triple, module, needsLines ? &lines : nullptr))
    return error;

  if (Error error = checkTypes(module, adapted.has_value()))
    return error;
  if (Error error = declareIntrinsics(undeclared))
    return error;
  // Clang 23 breaks LLVM 22's rules for both tokens and target intrinsics.
  for (Function &function : module)
    nameOperation(function);
  removeConvergenceTokens(input);
  if (Error error = verify(module, lines))
    return error;
  if (needsLines)
    attachLines(module, lines);
  input.isFromClang22 = isFromClang22(module);
  return input;
}

Expected<Input> readInput(MemoryBufferRef buffer, StringRef triple,
                          LLVMContext &context) {
  StringRef bytes = buffer.getBuffer(), file = buffer.getBufferIdentifier();
  bool isBinary = isBitcode(bytes.bytes_begin(), bytes.bytes_end());
  std::string text;
  if (Error error =
          (isBinary ? disassemble(buffer) : mlir::hlslres::decodeText(buffer))
              .moveInto(text))
    return error;
  // LLVM recurses along metadata. Fewer nodes cannot exhaust the stack.
  constexpr size_t safeMetadataMentions = 100000;
  auto survives = [&] {
    return !errorToBool(mlir::hlslres::platform::runIsolated(text.size(), [&] {
                          consumeError(readText(text, file, triple,
                                                /*hasOwnLines=*/false, context)
                                           .takeError());
                          return "";
                        }).takeError());
  };
  if (StringRef(text).count('!') > safeMetadataMentions && !survives())
    return errorAt(SourcePosition(), "metadata is nested too deeply");
  return readText(std::move(text), file, triple, /*hasOwnLines=*/!isBinary,
                  context);
}

} // namespace llvm::hlslres
