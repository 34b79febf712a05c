// Gives variables their places and their first values.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Objects.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::hlslres::frontend {

Value Lowering::makeLocal(Type stored) {
  OpBuilder::InsertionGuard here(b);
  b.setInsertionPointToStart(&function.front());
  return VariableOp::create(
      b, RefType::get(b.getContext(), stored, MemorySpace::Local));
}

Place Lowering::makeVariable(TypePtr type) {
  Place place{Place::Memory, type};
  // A lone bool is promoted at once, so it need not be widened.
  Type stored = type->is(SourceType::Number)
                    ? b.getLanesType(type->scalar)
                    : memory.get(type, Flavor::Variable);
  if (type->isUnbounded())
    error(position, "an array without a size cannot be copied");
  if (stored)
    place.root = makeLocal(stored);
  return place;
}

Attribute Lowering::getInitialValue(TypePtr type, ArrayRef<Constant> scalars) {
  if (llvm::all_of(scalars, [](Constant scalar) { return scalar.bits == 0; }))
    return ZeroAttr::get(b.getContext());
  Type stored = memory.get(type, Flavor::Variable);
  SmallVector<Attribute> parts;
  if (auto matrix = dyn_cast<MatrixType>(stored)) {
    bool byRows = memory.isRowMajor(type);
    unsigned count = matrix.getNumVectors(), columns = type->columns;
    for (unsigned part : llvm::seq(count)) {
      SmallVector<Constant, 4> lanes;
      for (unsigned lane : llvm::seq<unsigned>(scalars.size() / count))
        lanes.push_back(
            scalars[byRows ? part * columns + lane : lane * columns + part]);
      parts.push_back(b.getLanesAttr(matrix.getVectorType(), lanes));
    }
    return b.getArrayAttr(parts);
  }
  if (!type->isAggregate())
    return b.getLanesAttr(stored, scalars);
  for (uint32_t index : llvm::seq(type->getNumParts())) {
    TypePtr part = type->getPart(index);
    if (part->numLeaves != 0)
      parts.push_back(
          getInitialValue(part, scalars.take_front(part->numLeaves)));
    scalars = scalars.drop_front(part->numLeaves);
  }
  return b.getArrayAttr(parts);
}

GlobalOp Lowering::makeGlobal(StringRef name, Position at, TypePtr type,
                              MemorySpace space, Attribute initialValue) {
  OpBuilder builder = getDeclarationBuilder();
  return GlobalOp::create(builder, source.getLocation(at), claimName(name),
                          builder.getStringAttr("private"), space,
                          memory.get(type, Flavor::Variable), initialValue);
}

static bool hasConstantValue(const Variable &variable) {
  return variable.value && variable.value->isConstant();
}

/// Of a static, a groupshared variable, or a local table of constants.
Place Lowering::getGlobal(const Variable &variable) {
  TypePtr type = variable.type;
  if (std::optional<Place> written = getInlineVariable(variable))
    return *written;
  SmallVector<Attribute> decorations;
  applyVulkanAttributes(variable, &decorations);
  bool isShared = variable.storage == Variable::Groupshared;
  if (hasConstantValue(variable) && !variable.isModified && type->isNumeric())
    return Place::of(b.constants(type, variable.value->constants));
  Place place{Place::Memory, type};
  place.isFixed = !variable.isModified && !isShared;
  place.isPrecise = variable.has(Specifiers::Precise);
  if (!memory.get(type, Flavor::Variable))
    return place;
  GlobalOp &global =
      (isShared || place.isFixed ? globals : statics.written)[&variable];
  if (!global) {
    Attribute initial;
    if (!isShared && type->holdsData && !type->holdsInlineData)
      initial = getInitialValue(type, hasConstantValue(variable)
                                          ? variable.value->constants
                                          : ArrayRef<Constant>());
    global = makeGlobal(
        variable.fullName, variable.at, type,
        isShared ? MemorySpace::Groupshared : MemorySpace::Static, initial);
    if (!decorations.empty())
      global->setDiscardableAttr(HLSLResDialect::decorationsAttrName,
                                 b.getArrayAttr(decorations));
  }
  place.root = AddressOfOp::create(b, global);
  return place;
}

Place Lowering::getVariable(const Variable &variable) {
  if (auto known = places.find(&variable); known != places.end())
    return known->second;
  switch (variable.storage) {
  case Variable::Uniform:
    return getUniform(variable);
  case Variable::Static:
  case Variable::Groupshared:
    return getGlobal(variable);
  case Variable::Specialization: {
    Type type = b.getLanesType(variable.type->scalar);
    auto constant = SpecConstantOp::create(
        b, variable.findAttribute("vk::constant_id")->numbers[0],
        b.getLanesAttr(type, variable.value->constants));
    constant->setDiscardableAttr(HLSLResDialect::sourceNameAttrName,
                                 b.getStringAttr(variable.getName()));
    if (isSigned(variable.type->scalar))
      constant->setDiscardableAttr(HLSLResDialect::signedAttrName,
                                   b.getUnitAttr());
    return Place::of({variable.type, {constant}});
  }
  default:
    // A local of another function, named in a default argument or a local
    // struct.
    error(position, "'" + variable.getName() + "' has no value here");
    return makeVariable(variable.type);
  }
}

Place Lowering::take(const Variable &variable, const Place &value) {
  // Reading a small struct once is cheaper than reading it at each use.
  constexpr uint64_t maxCopiedFromBuffer = 64;
  TypePtr type = variable.type;
  bool isPrecise = variable.has(Specifiers::Precise);
  bool isInBuffer =
      value.root && !value.isInVariable() && value.flavor != Flavor::Constants;
  if (!variable.isModified && !type->isAggregate()) {
    RValue loaded = load(value);
    if (isPrecise && type->isNumeric())
      for (Value &part : loaded.parts)
        part = PreciseOp::create(b, part);
    return Place::of(std::move(loaded));
  }
  Place place = value;
  bool mayShare =
      variable.isModified
          ? value.isTemporary
          : value.isFixed &&
                (!isInBuffer || type->numLeaves > maxCopiedFromBuffer);
  if (!mayShare || isPrecise || !type->isAggregate()) {
    place = makeVariable(type->isUnbounded() ? value.type : type);
    place.isPrecise = isPrecise;
    copy(value, place);
  }
  place.isTemporary = false;
  place.isFixed = !variable.isModified;
  return place;
}

void Lowering::runOnce(const Variable &variable) {
  TypePtr flagType = types.get(Scalar::Bool);
  GlobalOp &global = statics.onceFlags[&variable];
  if (!global)
    global =
        makeGlobal((variable.fullName + ".isSet").str(), variable.at, flagType,
                   MemorySpace::Static, ZeroAttr::get(b.getContext()));
  Place flag{Place::Memory, flagType, {}, AddressOfOp::create(b, global)};
  Block *first = makeBlock(), *after = makeBlock();
  branch(load(flag).get(), after, first);
  enterBlock(first);
  store(flag, b.constants(flagType, Constant{1}));
  if (variable.value) {
    Place value = lowerOperand(*variable.value, /*mayChange=*/true);
    copy(value, getGlobal(variable));
  } else {
    createQueries(getGlobal(variable));
  }
  jump(after);
  enterBlock(after);
}

void Lowering::createQueries(const Place &place) {
  if (!holdsQueries(place.type))
    return;
  if (!place.type->isAggregate())
    return store(
        place, {place.type,
                {QueryCreateOp::create(b, b.getI32Type(), place.type->size)}});
  forEachPart(place.type, [&](OpFoldResult index) {
    createQueries(getPart(place, index));
  });
}

void Lowering::declareLocal(const Variable &variable) {
  locate(position = variable.at);
  applyVulkanAttributes(variable);
  if (const ObjectClass *object = variable.type->getInnermost()->object;
      object && object->family > ObjectClass::InlineType &&
      !object->isSkipped())
    error(variable.at, "'" + object->name + "' is not supported");
  const Expr *value = variable.value;
  if (variable.storage == Variable::Static) {
    if (value ? !value->isConstant() : holdsQueries(variable.type))
      runOnce(variable);
    return;
  }
  if (std::optional<Place> written = getInlineVariable(variable)) {
    places[&variable] = *written;
    if (value && !hasFailed)
      copy(lowerOperand(*value, /*mayChange=*/true), *written);
    return;
  }
  if (value && value->isConstant() && !variable.isModified &&
      variable.type->isAggregate()) {
    places[&variable] = getGlobal(variable);
    return;
  }
  // An aggregate that is built from parts is built in its variable.
  if (value && !variable.isModified &&
      !(variable.type->isAggregate() &&
        (value->kind == Expr::Flatten || value->kind == Expr::Fill))) {
    Place own = take(variable, lowerPlace(*value));
    places[&variable] = own;
    return;
  }
  Place place = makeVariable(variable.type);
  place.isPrecise = variable.has(Specifiers::Precise);
  places[&variable] = place;
  if (value && isReachable())
    initialize(place, *value);
  else if (!value)
    createQueries(place);
  places[&variable].isFixed = !variable.isModified;
}

/// Those that the root or an initializer with an effect can reach.
static DenseSet<const Variable *> findUsedGlobals(const Program &program,
                                                  const Function &root) {
  DenseSet<const Variable *> used;
  llvm::SetVector<const Function *> functions;
  auto use = [&](const Variable *global) {
    if (used.insert(global).second && global->initializer)
      functions.insert(global->initializer);
  };
  functions.insert(&root);
  for (const Variable *global : program.globals)
    if (global->initializer && global->value && global->value->hasEffects)
      use(global);
  for (size_t next = 0; next < functions.size(); ++next) {
    llvm::for_each(functions[next]->globals, use);
    functions.insert_range(llvm::make_first_range(functions[next]->calls));
  }
  return used;
}

void Lowering::initializeStatics(const Function &start, bool isEntryPoint) {
  DenseSet<const Variable *> used = findUsedGlobals(*program, start);
  for (const Variable *global : program->globals) {
    if (!used.contains(global) || global->isInFunction || hasFailed)
      continue;
    locate(position = global->at);
    // With -Gec, a shader writes its own copy of a uniform.
    if (global->storage == Variable::Uniform && global->isModified)
      places[global] = take(*global, getUniform(*global));
    if (global->storage != Variable::Static ||
        (global->value ? global->value->isConstant()
                       : !holdsQueries(global->type)))
      continue;
    if (!global->value ||
        (!isEntryPoint && (global->isModified || global->value->hasEffects))) {
      runOnce(*global);
      continue;
    }
    Place value = lowerPlace(*global->value);
    if (global->isModified)
      copy(value, getGlobal(*global));
    else
      places[global] = take(*global, value);
  }
}

} // namespace mlir::hlslres::frontend
