// Runs the phases of the front end, each on what the last has left.

#include "HLSLRes/Frontend/Frontend.h"

#include "HLSLRes/Analysis/RootSignature.h"
#include "Lex/Profiles.h"
#include "Lex/SourceCache.h"
#include "Lower/Lowering.h"
#include "Parse/Parser.h"
#include "Sema/Sema.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::hlslres;

std::shared_ptr<SourceCache> hlslres::makeSourceCache() {
  return std::make_shared<SourceCache>();
}

LogicalResult hlslres::parseProfile(StringRef profile,
                                    FrontEndOptions &options) {
  auto [kind, model] = profile.split('_');
  const auto *known =
      llvm::find_if(frontend::profiles, [kind = kind](const auto &own) {
        return own.prefix == kind;
      });
  if (known == std::end(frontend::profiles))
    return failure();
  options.stage = known->stage;
  if (kind == "lib" && model == "6_x")
    model = "6_8";
  return success(model.consume_front("6_") && model.size() == 1 &&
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

static LogicalResult verifyOwnOperations(ModuleOp module) {
  auto *own = module.getContext()->getLoadedDialect<HLSLResDialect>();
  SymbolTableCollection symbols;
  auto verifyOne = [&](Operation *op) -> WalkResult {
    for (NamedAttribute named : op->getRawDictionaryAttrs())
      if (named.getNameDialect() == own &&
          failed(own->verifyOperationAttribute(op, named)))
        return failure();
    if (op->getDialect() != own)
      return success();
    if (failed(op->getName().verifyInvariants(op)) ||
        failed(op->getName().verifyRegionInvariants(op)))
      return failure();
    auto user = dyn_cast<SymbolUserOpInterface>(op);
    return user ? user.verifySymbolUses(symbols) : success();
  };
  return failure(module->walk<WalkOrder::PreOrder>(verifyOne).wasInterrupted());
}

namespace mlir::hlslres::frontend {
namespace {

/// Each step needs those before it, and the last two can be repeated.
class Phases {
public:
  Phases(MLIRContext *context, const FrontEndOptions &options)
      : source(context, options), context(context), options(options) {}

  bool parse(llvm::MemoryBufferRef input, std::set<std::string> *includes) {
    source.read(input, includes);
    if (source.hasErrors())
      return false;
    source.findIdleBodies();
    file = Parser(source, arena, options).parseFile();
    return !source.hasErrors();
  }

  bool check() {
    program = Sema(source, arena, types.emplace(arena), options).check(file);
    if (source.hasErrors())
      return false;
    // A second check is for another target than the keys are.
    if (options.sourceCache && !std::exchange(hasTaught, true))
      source.idleBodies.teach(*options.sourceCache);
    return true;
  }

  OwningOpRef<ModuleOp> lower() {
    context
        ->loadDialect<HLSLResDialect, cf::ControlFlowDialect, func::FuncDialect,
                      math::MathDialect, vector::VectorDialect>();
    OwningOpRef<ModuleOp> module =
        Lowering(source, *types, options, context).run(program);
    source.flush();
    if (!module ||
        failed(options.isForOwnPipeline ? verifyOwnOperations(*module)
                                        : verify(*module)))
      return {};
    return module;
  }

  Source source;

private:
  MLIRContext *context;
  const FrontEndOptions &options;
  Arena arena;
  ArrayRef<const syntax::Decl *> file;
  std::optional<TypeTable> types;
  Program program;
  bool hasTaught = false;
};

} // namespace
} // namespace mlir::hlslres::frontend

OwningOpRef<ModuleOp> hlslres::importHLSL(llvm::MemoryBufferRef input,
                                          MLIRContext *context,
                                          const FrontEndOptions &options,
                                          std::set<std::string> *includes) {
  frontend::Phases phases(context, options);
  return phases.parse(input, includes) && phases.check() ? phases.lower()
                                                         : nullptr;
}

FailureOr<ModulesForBoth>
hlslres::importHLSLForBoth(llvm::MemoryBufferRef input, MLIRContext *context,
                           FrontEndOptions options,
                           std::set<std::string> *includes) {
  options.forVulkan = false;
  std::optional<frontend::Phases> phases(std::in_place, context, options);
  if (!phases->parse(input, includes))
    return failure();
  bool readsAgain = phases->source.hasTargetMattered;
  if (!phases->check())
    return failure();
  bool checksAgain = phases->source.hasTargetMattered;
  ModulesForBoth modules{phases->lower(), {}};
  if (!modules.direct3D)
    return failure();
  if (!phases->source.hasTargetMattered)
    return modules;

  options.forVulkan = true;
  if ((readsAgain &&
       !phases.emplace(context, options).parse(input, includes)) ||
      (checksAgain && !phases->check()) || !(modules.vulkan = phases->lower()))
    return failure();
  return modules;
}
