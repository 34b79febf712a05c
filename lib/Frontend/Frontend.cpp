// Runs the phases of the front end, each on what the last has left.

#include "HLSLRes/Frontend/Frontend.h"

#include "HLSLRes/Analysis/RootSignature.h"
#include "Lower/Lowering.h"
#include "Parse/Parser.h"
#include "Sema/Sema.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult hlslres::parseProfile(StringRef profile,
                                    FrontEndOptions &options) {
  auto [kind, model] = profile.split('_');
  options.stage = llvm::StringSwitch<std::optional<Stage>>(kind)
                      .Case("cs", Stage::Compute)
                      .Case("vs", Stage::Vertex)
                      .Case("ps", Stage::Pixel)
                      .Case("gs", Stage::Geometry)
                      .Case("hs", Stage::Hull)
                      .Case("ds", Stage::Domain)
                      .Case("ms", Stage::Mesh)
                      .Case("as", Stage::Amplification)
                      .Default(std::nullopt);
  if (kind == "lib" && model == "6_x")
    model = "6_8";
  return success((options.stage || kind == "lib") &&
                 model.consume_front("6_") && model.size() == 1 &&
                 !model.getAsInteger(10, options.minorModel));
}

LogicalResult hlslres::parseLanguageVersion(StringRef version,
                                            FrontEndOptions &options) {
  if (!llvm::is_contained({"2016", "2017", "2018", "2021", "202x"}, version))
    return failure();
  (version == "202x" ? "2029" : version)
      .getAsInteger(10, options.languageVersion);
  return success();
}

FailureOr<std::string>
hlslres::preprocessHLSL(llvm::MemoryBufferRef input, MLIRContext *context,
                        const FrontEndOptions &options,
                        std::set<std::string> *includes) {
  std::string text;
  frontend::Source source(context, options);
  source.read(input, includes, &text);
  if (source.hasErrors())
    return failure();
  return text;
}

FailureOr<SmallVector<int32_t>>
hlslres::importRootSignature(llvm::MemoryBufferRef input, MLIRContext *context,
                             const FrontEndOptions &options,
                             std::set<std::string> *includes) {
  frontend::Source source(context, options);
  source.read(input, includes);
  source.flush();
  if (source.hasErrors())
    return failure();
  StringRef macro = options.rootSignatureMacro;
  if (!source.rootSignature)
    return emitError(source.getLocation(source.tokens.size() - 1))
           << "the root signature's macro '" << macro << "' is not defined";
  Location location = source.locateRootSignature();
  llvm::Expected<SmallVector<int32_t>> words = parseRootSignature(
      *source.rootSignature, /*isLocal=*/false, options.rootSignatureMinor);
  if (!words)
    return emitError(location)
           << "in the root signature, " << toString(words.takeError());
  if (failed(RootSignature::read(*words, location, macro)))
    return failure();
  return std::move(*words);
}

OwningOpRef<ModuleOp> hlslres::importHLSL(llvm::MemoryBufferRef input,
                                          MLIRContext *context,
                                          const FrontEndOptions &options,
                                          std::set<std::string> *includes) {
  using namespace frontend;
  Source source(context, options);
  source.read(input, includes);
  if (source.hasErrors())
    return {};
  Arena arena;
  ArrayRef<const syntax::Decl *> file =
      Parser(source, arena, options).parseFile();
  if (source.hasErrors())
    return {};
  TypeTable types(arena);
  Program program = Sema(source, arena, types, options).check(file);
  if (source.hasErrors())
    return {};

  context
      ->loadDialect<HLSLResDialect, cf::ControlFlowDialect, func::FuncDialect,
                    math::MathDialect, vector::VectorDialect>();
  OwningOpRef<ModuleOp> module =
      Lowering(source, types, options, context).run(program);
  source.flush();
  if (!module || failed(verify(*module)))
    return {};
  return module;
}
