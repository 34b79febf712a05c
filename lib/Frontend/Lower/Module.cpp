// Lowers a program's roots, and keeps the work within its limits.

#include "Lowering.h"

#include "Utils/Anchors.h"
#include "Utils/ControlFlow.h"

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
    : b(context, getAllowedMath(options)), memory(b, options), types(types),
      options(options), source(source) {
  b.setListener(this);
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

void Lowering::refuseVulkanAttributes(const Entity &entity) {
  for (const SourceAttribute &attribute : entity.attributes)
    if (options.forVulkan && attribute.text == "unsupported")
      error(attribute.at, "'" + attribute.name + "' is not supported");
}

void Lowering::startFunction(const Function &root, TypeRange parameters,
                             TypeRange results) {
  places.clear();
  waves.clear();
  locate(position = root.at);
  b.setInsertionPointToEnd(module.getBody());
  function =
      func::FuncOp::create(b, rootName, b.getFunctionType(parameters, results));
  if (!firstFunction)
    firstFunction = function;
  b.setInsertionPointToEnd(function.addEntryBlock());
}

void Lowering::finishFunction(ValueRange results) {
  func::ReturnOp::create(b, results);
  if (!hasFailed)
    eraseUnreachableBlocks(function.getBody());
}

/// What is an aggregate or is written is passed by reference; such a result
/// too, as the last parameter.
void Lowering::lowerExport(const Function &root) {
  auto isByReference = [](const Variable *variable) {
    return variable->type->isAggregate() || variable->has(Specifiers::Out);
  };
  auto getTypes = [&](const Variable *variable) -> SmallVector<Type, 4> {
    TypePtr type = variable->type;
    Type stored = memory.get(type, Flavor::Variable);
    if (!stored)
      return {};
    if (isByReference(variable))
      return {RefType::get(b.getContext(), stored, MemorySpace::Local)};
    return getValueTypes(type);
  };
  SmallVector<const Variable *> passed(root.parameters.begin(),
                                       root.parameters.end());
  if (isByReference(root.result))
    passed.push_back(root.result);
  SmallVector<Type> parameters, results;
  for (const Variable *variable : passed)
    llvm::append_range(parameters, getTypes(variable));
  if (!isByReference(root.result))
    results = getTypes(root.result);
  startFunction(root, parameters, results);
  if (root.self || llvm::any_of(passed, [](const Variable *v) {
        return v->type->isUnbounded();
      }))
    return error(
        root.at,
        "a method, or a function of an unbounded array, cannot be exported");
  initializeStatics(root, /*isEntryPoint=*/false);

  ValueRange arguments = function.getArguments();
  for (const Variable *variable : passed) {
    ValueRange own = arguments.take_front(getTypes(variable).size());
    arguments = arguments.drop_front(own.size());
    Place place = Place::of({variable->type, own});
    if (isByReference(variable))
      place = Place{
          Place::Memory, variable->type, {}, own.empty() ? Value() : own[0]};
    places[variable] = variable->has(Specifiers::Out) || variable == root.result
                           ? place
                           : take(*variable, place);
  }
  Place result = expand(root);
  if (isByReference(root.result))
    copy(result, getVariable(*root.result));
  finishFunction(
      results.empty()
          ? SmallVector<Value, 4>()
          : b.orient(generalize(load(result)), /*byColumns=*/false).parts);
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
  for (const Root &root : checked.roots)
    rootNames.push_back(claimName(root.function->fullName));
  declareResources(checked);
  for (auto [root, name] : llvm::zip_equal(checked.roots, rootNames)) {
    if (hasFailed)
      break;
    rootName = name;
    if (root.stage)
      lowerEntryPoint(*root.function, *root.stage);
    else
      lowerExport(*root.function);
  }
  if (hasFailed)
    return {};
  addAnchors(module);
  return owner;
}

} // namespace mlir::hlslres::frontend
