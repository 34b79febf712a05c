// What only a library has: exports, calls of other libraries, and the parts of
// a state object.

#include "Frontend/Lower/Lowering.h"

#include "Mangling.h"

namespace mlir::hlslres::frontend {

/// A method's object comes first, and then the result, whether or not it is
/// among the parameters.
SmallVector<Lowering::Passing> Lowering::getPassing(const Function &linked) {
  SmallVector<const Variable *> variables{linked.result};
  if (linked.self)
    variables.insert(variables.begin(), linked.self);
  llvm::append_range(variables, linked.parameters);
  if (llvm::any_of(variables, [](const Variable *variable) {
        return variable->type->isUnbounded();
      }))
    error(linked.at, "a function of an unbounded array cannot be exported");
  SmallVector<Passing> all;
  for (const Variable *variable : variables) {
    TypePtr type = variable->type;
    if (type->holdsObjects && !source.isForVulkan())
      error(linked.at, "a library of Direct3D cannot pass the '" + type->str() +
                           "' of '" + linked.getName() + "' to another");
    Passing &passing = all.emplace_back(
        Passing{variable, variable == linked.result,
                variable == linked.self || variable->has(Specifiers::Out)});
    Type stored = variable == linked.self
                      ? memory.getRecord(type)
                      : memory.get(type, passing.getPlace({}).flavor);
    if (!stored)
      continue;
    if (type->isAggregate() || type->is(SourceType::Matrix) ||
        passing.isWritten)
      passing.types = {passing.reference = RefType::get(b.getContext(), stored,
                                                        MemorySpace::Local)};
    else
      passing.types = getValueTypes(type);
  }
  return all;
}

FunctionType Lowering::getLinkedType(ArrayRef<Passing> passing) {
  SmallVector<Type> parameters, results;
  for (const Passing &own : passing)
    llvm::append_range(own.isResult && !own.reference ? results : parameters,
                       own.types);
  return b.getFunctionType(parameters, results);
}

void Lowering::describeLinked(func::FuncOp op, const Function &linked,
                              StringRef name, ArrayRef<Passing> passing) {
  if (source.isForVulkan())
    return;
  // Hull shaders that share a patch function have a copy each.
  std::string mangled = mangle(linked, name);
  if (linkNames.insert(mangled).second)
    op->setDiscardableAttr(HLSLResDialect::linkNameAttrName,
                           b.getStringAttr(mangled));
  unsigned index = 0;
  for (const Passing &own : passing) {
    if (own.isResult && own.reference)
      op.setArgAttr(index, HLSLResDialect::resultAttrName, b.getUnitAttr());
    else if (own.variable->type->is(SourceType::Matrix) && !own.isWritten)
      op.setArgAttr(index, HLSLResDialect::byValueAttrName, b.getUnitAttr());
    index += own.isResult && !own.reference ? 0 : own.types.size();
  }
}

void Lowering::lowerExport(StringRef name) {
  const Function &exported = *root->function;
  SmallVector<Passing> passing = getPassing(exported);
  startFunction(name, exported.at, getLinkedType(passing));
  if (hasFailed)
    return;
  describeLinked(function, exported, root->name, passing);
  initializeStatics(exported, /*isEntryPoint=*/false);

  ValueRange arguments = function.getArguments();
  Place returned;
  for (const Passing &own : passing) {
    const Variable *variable = own.variable;
    if (own.isResult && !own.reference)
      continue;
    ValueRange values = arguments.take_front(own.types.size());
    arguments = arguments.drop_front(values.size());
    Place place = own.reference || values.empty()
                      ? own.getPlace(values.empty() ? Value() : values[0])
                      : Place::of({variable->type, values});
    if (own.isResult)
      returned = place;
    else
      places[variable] = own.isWritten ? place : take(*variable, place);
  }
  Place result = expand(exported);
  if (returned.root)
    copy(result, returned);
  finishFunction(function.getNumResults() ? generalize(load(result)).parts
                                          : SmallVector<Value, 4>());
}

/// The parameters have their places already.
Place Lowering::callExternal(const Function &callee) {
  SmallVector<Passing> passing = getPassing(callee);
  if (hasFailed)
    return {Place::Memory, callee.type};
  func::FuncOp &declared = externals[&callee];
  if (!declared) {
    OpBuilder builder = getDeclarationBuilder();
    declared = func::FuncOp::create(builder, source.getLocation(callee.at),
                                    claimName(callee.fullName),
                                    getLinkedType(passing));
    declared.setPrivate();
    describeLinked(declared, callee, callee.getName(), passing);
  }
  SmallVector<Value> arguments;
  SmallVector<Place, 0> copies;
  for (const Passing &own : passing) {
    copies.push_back(own.getPlace(
        own.reference ? makeLocal(own.reference.getPointeeType()) : Value()));
    if (own.reference) {
      arguments.push_back(copies.back().root);
      if (!own.isResult && own.variable->isInput())
        copy(places.lookup(own.variable), copies.back());
    } else if (!own.isResult && !own.types.empty()) {
      llvm::append_range(arguments,
                         generalize(load(places.lookup(own.variable))).parts);
    }
  }
  ValueRange results =
      func::CallOp::create(b, declared, arguments).getResults();
  for (auto [own, place] : llvm::zip_equal(passing, copies))
    if (!own.isResult && own.isWritten)
      copy(place, places.lookup(own.variable));
  return results.empty() ? copies[callee.self != nullptr]
                         : Place::of({callee.type, results});
}

void Lowering::passWhole(const Place &place, bool isWritten,
                         function_ref<void(Value)> use) {
  if (place.root && place.root.getDefiningOp<VariableOp>() &&
      place.path.empty() && !views.contains(place.root))
    return use(place.root);
  Value whole = makeLocal(memory.getRecord(place.type));
  Place own{
      Place::Memory, place.type, {}, place.type->holdsData ? whole : Value()};
  copy(place, own);
  use(whole);
  if (isWritten)
    copy(own, place);
}

void Lowering::declarePayload(TypePtr type) {
  const Record *record = type->record;
  if (!record || !record->isRayPayload || !payloads.insert(record).second)
    return;
  StructType stored = memory.getRecord(type);
  SmallVector<int32_t> masks(stored.getMembers().size());
  for (const Variable *field : record->fields) {
    declarePayload(field->type);
    if (int member = memory.getMember(*field, Flavor::Variable); member >= 0)
      masks[member] |= field->access.value_or(0);
  }
  OpBuilder builder = getDeclarationBuilder();
  PayloadAccessOp::create(builder, source.getLocation(record->at), stored,
                          masks);
}

void Lowering::addSubobjects() {
  OpBuilder builder = getDeclarationBuilder();
  for (const Subobject &own : program->subobjects)
    SubobjectOp::create(builder, source.getLocation(own.variable->at), own.kind,
                        own.variable->getName(), own.numbers,
                        b.getStrArrayAttr(own.names));
}

} // namespace mlir::hlslres::frontend
