// Makes an hlslres module from a job's input, whatever its language.

#include "Analysis/Walk.h"
#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"
#include "HLSLRes/Dialect/SPIRVExt/Requirements.h"
#include "HLSLRes/Import/Import.h"
#include "HLSLRes/InitAll.h"
#include "Job.h"
#include "Support/Platform.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::hlslres;

void Job::noteFile(StringRef path, StringRef text, unsigned depth,
                   BindingModel model) {
  if (options.showsIncludes && depth != 0 &&
      (model == BindingModel::Vulkan) == options.spirv)
    includeTrace += llvm::formatv("; Opening file [{0}], stack top [{1}]\n",
                                  path, depth - 1);
  if (options.debug == DebugLevel::None && !options.choosesSPIRVDebug)
    return;
  DebugSources &sources = debugSources[unsigned(model)];
  if (sources.files.empty())
    sources.arguments = options.arguments;
  if (debugFiles.insert({model, path.str()}).second)
    sources.files.push_back({path.str(), text.str()});
}

FrontEndOptions Job::getFrontEndOptions(BindingModel model) {
  FrontEndOptions frontEnd = options.frontEnd;
  frontEnd.entryPoint = options.pipeline.entryPoint.name;
  frontEnd.forVulkan = model == BindingModel::Vulkan;
  if (llvm::VersionTuple vulkan;
      !vulkan.tryParse(options.pipeline.profile.vulkan))
    frontEnd.spirvMinor = unsigned(spirv_ext::getSPIRVVersion(vulkan));
  // SPIR-V's plain debug information has no variables.
  frontEnd.tracksLocals &=
      !frontEnd.forVulkan || options.serialize.isNonSemantic;
#ifdef NDEBUG
  frontEnd.isForOwnPipeline = true;
#endif
  frontEnd.bindsAsDXC = options.pipeline.bindings.policy == BindingPolicy::DXC;
  if (!options.pipeline.bindings.warnLostBindings)
    frontEnd.disabledWarnings.emplace_back("lost-bindings");
  if (frontEnd.isBackwardCompatible && !options.hasLanguageVersion)
    frontEnd.languageVersion = 2016;
  if (options.showsIncludes || options.debug != DebugLevel::None ||
      options.choosesSPIRVDebug)
    frontEnd.noteFile = [this, model](StringRef path, StringRef text,
                                      unsigned depth) {
      noteFile(path, text, depth, model);
    };
  return frontEnd;
}

LogicalResult Job::loadHLSL(llvm::MemoryBufferRef buffer) {
  FrontEndOptions first = getFrontEndOptions(units[0].model);
  // Each target notes its own files, and its own locals.
  if (units.size() == 2 && !first.forVulkan && !first.noteFile) {
    FailureOr<ModulesForBoth> both =
        importHLSLForBoth(buffer, &context, std::move(first), &dependencies);
    if (failed(both))
      return failure();
    units[0].module = std::move(both->direct3D);
    units[1].module = std::move(both->vulkan);
  } else {
    for (Unit &unit : units)
      if (!(unit.module =
                importHLSL(buffer, &context, getFrontEndOptions(unit.model),
                           &dependencies)))
        return failure();
  }
  // Most of a shader's text is in its includes.
  constexpr size_t bytesPerOperation = 64;
  for (Unit &unit : units)
    if (unit.module)
      forEachOp(*unit.module,
                [&](Operation *) { bytesRead += bytesPerOperation; });
  return success();
}

/// MLIR's bytecode reader makes whatever attributes a file asks for, and a
/// damaged one crashes its first user. The parser of text checks them.
static llvm::Expected<std::string> printBytecode(llvm::MemoryBufferRef buffer,
                                                 MLIRContext *context) {
  std::string text;
  ScopedDiagnosticHandler handler(context, [&](Diagnostic &diagnostic) {
    if (text.empty())
      text = diagnostic.str();
  });
  auto module = parseSourceString<ModuleOp>(
      buffer.getBuffer(), ParserConfig(context, /*verifyAfterParse=*/false),
      buffer.getBufferIdentifier());
  if (!module)
    return makeError(text.empty() ? "it is damaged" : text);
  text.clear();
  llvm::raw_string_ostream stream(text);
  module->print(stream,
                OpPrintingFlags().printGenericOpForm().enableDebugInfo());
  return text;
}

/// MLIR's parser crashes on this attribute. Returns its line.
static std::optional<unsigned> findArrayOfIndex(StringRef text) {
  constexpr StringLiteral attribute = "array<index:";
  for (size_t at = text.find(attribute); at != StringRef::npos;
       at = text.find(attribute, text.find('\n', at))) {
    StringRef line = text.slice(text.rfind('\n', at) + 1, at);
    if (!line.contains("//") && line.count('"') % 2 == 0)
      return text.take_front(at).count('\n') + 1;
  }
  return std::nullopt;
}

OwningOpRef<ModuleOp> Job::loadMLIR(llvm::MemoryBufferRef buffer) {
  DialectRegistry registry;
  registerKernelDialects(registry);
  context.appendDialectRegistry(registry);
  llvm::Expected<std::string> text =
      isBytecode(buffer) ? platform::runIsolated(
                               buffer.getBufferSize(),
                               [&] { return printBytecode(buffer, &context); })
                         : decodeText(buffer);
  if (!text) {
    (void)fail((isBytecode(buffer) ? "cannot read MLIR bytecode: " : "") +
               toString(text.takeError()));
    return {};
  }
  constexpr unsigned maxNesting = 4096;
  if (std::optional<unsigned> line =
          findDeepNesting(*text, Syntax::MLIR, maxNesting)) {
    emitError(FileLineColLoc::get(&context, options.input, *line, 1))
        << "brackets are nested more than " << maxNesting << " deep";
    return {};
  }
  if (std::optional<unsigned> line = findArrayOfIndex(*text)) {
    emitError(FileLineColLoc::get(&context, options.input, *line, 1),
              "a dense array cannot hold 'index'");
    return {};
  }
  return parseSourceString<ModuleOp>(*text, ParserConfig(&context),
                                     options.input);
}

OwningOpRef<ModuleOp> Job::loadKernelsOrShader(llvm::MemoryBufferRef buffer) {
  OwningOpRef<ModuleOp> module = loadMLIR(buffer);
  if (!module || module->getOps<gpu::GPUModuleOp>().empty() ||
      succeeded(runPasses(*module, [](OpPassManager &pm) {
        pm.addPass(createConvertGPUToHLSLResPass());
      })))
    return module;
  return {};
}

std::unique_ptr<llvm::MemoryBuffer> Job::readInput() {
  // The parsers need a null byte after the text.
  if (source)
    return llvm::MemoryBuffer::getMemBufferCopy(source->getBuffer(),
                                                options.input);
  std::unique_ptr<llvm::MemoryBuffer> buffer;
  if (llvm::Error error = readFile(options.input).moveInto(buffer))
    (void)fail(toString(std::move(error)));
  return buffer;
}

LogicalResult Job::load() {
  std::unique_ptr<llvm::MemoryBuffer> buffer = readInput();
  if (!buffer)
    return failure();
  bytesRead += buffer->getBufferSize();
  if (options.hasHLSL())
    return loadHLSL(*buffer);
  units[0].module =
      options.getLanguage() == InputLanguage::MLIR
          ? loadKernelsOrShader(*buffer)
          : importLLVMIR(*buffer, &context,
                         {options.pipeline.entryPoint.name, options.triple});
  return success(bool(units[0].module));
}
