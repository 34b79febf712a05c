// Parses and verifies LLVM IR without letting LLVM end the process.

#include "Address.h"
#include "Operations.h"
#include "Prepare.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace llvm::hlslres {
namespace {

/// LLVM's parser recurses into brackets, and along chains of named types.
constexpr unsigned maxBracketDepth = 256;
constexpr unsigned maxNamedTypes = 20000;

Error checkNesting(StringRef text, StringRef file) {
  unsigned depth = 0, types = 0, line = 1;
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
    case '"':
      at = std::min(text.find('"', at + 1), text.size());
      break;
    case ';':
      at = std::min(text.find('\n', at), text.size()) - 1;
      break;
    case '\n':
      ++line;
      break;
    case '=':
      if (text.substr(at + 1).ltrim().starts_with("type") &&
          ++types > maxNamedTypes)
        return errorAt({file, line, 1}, "the module has more than " +
                                            Twine(maxNamedTypes) + " types");
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      if (++depth > maxBracketDepth)
        return errorAt({file, line, 1}, "brackets are nested more than " +
                                            Twine(maxBracketDepth) + " deep");
      break;
    case ')':
    case ']':
    case '}':
    case '>':
      depth -= depth != 0;
      break;
    default:
      break;
    }
  }
  return Error::success();
}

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

/// Bitcode cannot be disguised, so its phis hide in memory while it is
/// verified.
SmallVector<AllocaInst *> demoteHandlePhis(Module &module) {
  SmallVector<PHINode *> phis;
  for (Function &function : module)
    if (all_of(function,
               [](BasicBlock &block) { return block.getTerminator(); }))
      for (Instruction &instruction : instructions(function))
        if (isa<PHINode>(instruction) && isHandle(instruction.getType()) &&
            instruction.getType()->isTokenLikeTy())
          phis.push_back(cast<PHINode>(&instruction));
  SmallVector<AllocaInst *> slots;
  for (PHINode *phi : phis)
    if (AllocaInst *slot = DemotePHIToStack(phi))
      slots.push_back(slot);
  return slots;
}

Expected<std::unique_ptr<Module>> parseText(const std::string &text,
                                            StringRef file,
                                            LLVMContext &context,
                                            AsmParserContext *lines) {
  if (Error error = checkNesting(text, file))
    return error;
  SourceMgr sources;
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(text, file), SMLoc());
  sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  auto module = std::make_unique<Module>(file, context);
  SMDiagnostic problem;
  // Upgrading debug info aborts on a module that does not verify.
  if (!LLParser(text, sources, problem, module.get(), /*Index=*/nullptr,
                context,
                /*Slots=*/nullptr, lines)
           .Run(/*UpgradeDebugInfo=*/false))
    return module;
  // The user of the driver never sees the IR's lines.
  if (StringRef(text).contains("\n!hlslres.source = "))
    return errorAt(
        SourcePosition(),
        "clang wrote invalid IR for this shader: " + problem.getMessage() +
            ", in '" + problem.getLineContents().trim() + "'");
  return errorAt({file, unsigned(std::max(problem.getLineNo(), 0)),
                  unsigned(problem.getColumnNo() + 1)},
                 "malformed LLVM IR: " + problem.getMessage());
}

Expected<std::unique_ptr<Module>> parseBitcode(MemoryBufferRef buffer,
                                               LLVMContext &context) {
  auto explain = [&](Error error) {
    std::string message = toString(std::move(error));
    if (StringRef(message).contains("Producer: 'LLVM23"))
      message = "clang 23's bitcode is not supported; use its text form (.ll)";
    return errorAt(SourcePosition(), "cannot read LLVM bitcode: " + message);
  };
  // Materializing the module as a whole would abort if it does not verify.
  Expected<std::unique_ptr<Module>> module =
      getLazyBitcodeModule(buffer, context);
  if (!module)
    return explain(module.takeError());
  if (Error error = (*module)->materializeMetadata())
    return explain(std::move(error));
  for (Function &function : **module)
    if (Error error = function.materialize())
      return explain(std::move(error));
  return module;
}

void attachLines(Module &module, const AsmParserContext &lines) {
  DIBuilder builder(module);
  DIFile *file = builder.createFile(module.getModuleIdentifier(), "");
  DISubprogram *scope =
      builder.createFunction(file, "", "", file, 1, nullptr, 1);
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto range = lines.getInstructionLocation(&instruction))
        instruction.setDebugLoc(DILocation::get(module.getContext(),
                                                range->Start.Line + 1,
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

Expected<Input> readInput(MemoryBufferRef buffer, LLVMContext &context) {
  StringRef bytes = buffer.getBuffer();
  AsmParserContext lines;
  bool needsLines = false, isAdapted = false;
  Input input;
  if (isBitcode(bytes.bytes_begin(), bytes.bytes_end())) {
    if (Error error = parseBitcode(buffer, context).moveInto(input.module))
      return error;
  } else {
    std::string text;
    bytes.consume_front("\xEF\xBB\xBF");
    ArrayRef<char> raw(bytes.data(), bytes.size());
    if (!hasUTF16ByteOrderMark(raw))
      text = bytes;
    else if (!convertUTF16ToUTF8String(raw, text))
      return errorAt(SourcePosition(), "the input is not valid UTF-16");
    if (std::optional<std::string> adapted = adaptClang23Text(text)) {
      text = std::move(*adapted);
      isAdapted = true;
    }
    repairBoolMatrices(text);
    disguiseDXILHandles(text);
    needsLines = !StringRef(text).contains("!llvm.dbg.cu");
    if (Error error = parseText(text, buffer.getBufferIdentifier(), context,
                                needsLines ? &lines : nullptr)
                          .moveInto(input.module))
      return error;
  }

  Module &module = *input.module;
  if (Error error = checkTypes(module, isAdapted))
    return error;
  // Clang 23 breaks LLVM 22's rules for both tokens and target intrinsics.
  nameOperations(module);
  removeConvergenceTokens(input);
  SmallVector<AllocaInst *> slots = demoteHandlePhis(module);
  if (Error error = verify(module, lines))
    return error;
  for (ArrayRef<AllocaInst *> rest = slots; !rest.empty();) {
    Function *function = rest[0]->getFunction();
    auto own = rest.take_while(
        [&](AllocaInst *slot) { return slot->getFunction() == function; });
    DominatorTree dominators(*function);
    PromoteMemToReg(own, dominators);
    rest = rest.drop_front(own.size());
  }
  if (needsLines)
    attachLines(module, lines);
  input.isFromClang22 = isFromClang22(module);
  return input;
}

} // namespace llvm::hlslres
