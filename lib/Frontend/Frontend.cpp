// Runs the phases of the front end, each on what the last has left.

#include "HLSLRes/Frontend/Frontend.h"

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

OwningOpRef<ModuleOp> hlslres::importHLSL(llvm::MemoryBufferRef input,
                                          MLIRContext *context,
                                          const FrontEndOptions &options,
                                          std::set<std::string> *includes) {
  using namespace frontend;
  std::set<std::string> unwanted;
  Source source(context, options);
  source.read(input, includes ? *includes : unwanted);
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
