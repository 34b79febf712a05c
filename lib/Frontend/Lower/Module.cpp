// Lowers a program's roots, and keeps the work within its limits.

#include "Lowering.h"

#include "Utils/Flow/Anchors.h"
#include "Utils/Flow/ControlFlow.h"

namespace mlir::hlslres::frontend {

static arith::FastMathFlags getAllowedMath(const FrontEndOptions &options) {
  // Shaders rely on NaN and infinity.
  using Flags = arith::FastMathFlags;
  return options.isPrecise ? Flags::none
                           : Flags::reassoc | Flags::nsz | Flags::arcp |
                                 Flags::contract | Flags::afn;
}

Lowering::Lowering(Source &source, TypeTable &types,
                   const FrontEndOptions &options, MLIRContext *context)
    : b(context, getAllowedMath(options)), memory(b, options, source),
      types(types), options(options), source(source) {
  b.setListener(this);
  memory.reportUndefined = [this](uint32_t number) {
    error(position, "'vk::ext_type<" + Twine(number) +
                        ">' is used before a call of its 'vk::ext_type_def'");
  };
}

void Lowering::error(Position at, const Twine &text) {
  if (!std::exchange(hasFailed, true))
    source.error(at, text);
}

llvm::SaveAndRestore<unsigned> Lowering::nest(Position at) {
  // An empty function counts too.
  if (++numOperations > 2 * limits::operations)
    error(at, "the shader has more than " + Twine(limits::operations) +
                  " operations once its calls are expanded");
  if (depth >= limits::nestingThroughCalls)
    error(at, "code is nested more than " + Twine(limits::nestingThroughCalls) +
                  " deep, with the functions that it calls");
  return {depth, depth + 1};
}

void Lowering::locate(Position at) {
  Location place = source.getLocation(at);
  if (frame.caller)
    place = CallSiteLoc::get(
        FusedLoc::get(b.getContext(), place, frame.declaration), frame.caller);
  b.setLoc(place);
}

std::string Lowering::claimName(StringRef wanted) {
  std::string name = wanted.str();
  while (!names.try_emplace(name).second)
    name = (wanted + "_" + Twine(++names[wanted])).str();
  return name;
}

OpBuilder Lowering::getDeclarationBuilder() {
  return firstFunction ? OpBuilder(firstFunction)
                       : OpBuilder::atBlockEnd(module.getBody());
}

void Lowering::startFunction(StringRef name, Position at, FunctionType type) {
  places.clear();
  waves.clear();
  writes.clear();
  locate(position = at);
  b.setInsertionPointToEnd(module.getBody());
  function = func::FuncOp::create(b, name, type);
  if (!firstFunction)
    firstFunction = function;
  b.setInsertionPointToEnd(function.addEntryBlock());
  b.shareConstantsIn(b.getBlock());
}

void Lowering::finishFunction(ValueRange results) {
  func::ReturnOp::create(b, results);
  for (auto [variable, view] : views.takeVector())
    if (variable.use_empty())
      variable.getDefiningOp()->erase();
  viewStorage.clear();
  if (!hasFailed)
    eraseUnreachableBlocks(function.getBody());
}

void Lowering::leaveFunction() {
  func::ReturnOp::create(
      b,
      llvm::map_to_vector(function.getResultTypes(), [&](Type type) -> Value {
        return ub::PoisonOp::create(b, type);
      }));
  enterBlock(makeBlock());
}

OwningOpRef<ModuleOp> Lowering::run(const Program &checked) {
  program = &checked;
  OwningOpRef<ModuleOp> owner = module =
      ModuleOp::create(source.getLocation(source.tokens.size() - 1));
  ProfileAttr usual = ProfileAttr::lookup(module);
  module->setDiscardableAttr(
      HLSLResDialect::profileAttrName,
      ProfileAttr::get(
          b.getContext(), llvm::VersionTuple(6, options.minorModel),
          usual.getValidator(), usual.getVulkan(),
          (options.has16BitTypes ? ProfileFlags::Native16Bit
                                 : ProfileFlags::None) |
              (options.stage ? ProfileFlags::None : ProfileFlags::Library)));
  // The roots keep their names, whatever else has them.
  SmallVector<std::string> rootNames;
  for (const Root &own : checked.roots)
    rootNames.push_back(
        claimName(options.stage ? own.function->fullName : own.name));
  declareResources(checked);
  for (auto [own, name] : llvm::zip_equal(checked.roots, rootNames)) {
    if (hasFailed)
      break;
    root = &own;
    if (own.stage)
      lowerEntryPoint(name);
    else
      lowerExport(name);
  }
  addSubobjects();
  if (hasFailed)
    return {};
  if (options.bindsAsDXC && !resourceOrder.isInOrder(module) &&
      !source.isForVulkan())
    resourceOrder.apply(module);
  if (!options.isForOwnPipeline)
    addAnchors(module);
  return owner;
}

} // namespace mlir::hlslres::frontend
