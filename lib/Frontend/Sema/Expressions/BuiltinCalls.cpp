// Gives the letters of a builtin's signature their types.

#include "Frontend/Sema/Sema.h"
#include "LiteralWidths.h"

#include <cmath>

namespace mlir::hlslres::frontend {

static std::optional<Scalar> restrict(Scalar scalar, Scalars allowed) {
  switch (allowed) {
  case Scalars::Any:
    return scalar;
  case Scalars::Numbers:
    return scalar == Scalar::Bool ? Scalar::Float : scalar;
  case Scalars::Floats:
  case Scalars::AllFloats:
    return isFloat(scalar) &&
                   (scalar != Scalar::Double || allowed == Scalars::AllFloats)
               ? scalar
               : Scalar::Float;
  case Scalars::Integers:
    return !isInteger(scalar) ? Scalar::Int : scalar;
  case Scalars::Words:
    return isSigned(scalar) && !isLiteral(scalar) ? Scalar::Int : Scalar::UInt;
  case Scalars::Longs:
    return isSigned(scalar) && !isLiteral(scalar) ? Scalar::Int64
                                                  : Scalar::UInt64;
  case Scalars::Bits16:
    if (isLiteral(scalar))
      return isFloat(scalar) ? Scalar::Half : Scalar::Int16;
    return getBits(scalar) == 16 ? std::optional(scalar) : std::nullopt;
  case Scalars::Bits32:
    if (isLiteral(scalar) || scalar == Scalar::Bool)
      return isFloat(scalar) ? Scalar::Float : Scalar::Int;
    return getBits(scalar) == 32 ? std::optional(scalar) : std::nullopt;
  }
  llvm_unreachable("every class has a rule");
}

/// The result and the operands of `mul`, `transpose` and `determinant`.
SmallVector<TypePtr> Sema::findMatrixTypes(StringRef name, Scalar scalar,
                                           ArrayRef<Expr *> arguments) {
  TypePtr left = types.withScalar(arguments.front()->type, scalar),
          right = types.withScalar(arguments.back()->type, scalar);
  auto isMatrix = [](TypePtr type) { return type->is(SourceType::Matrix); };
  if (name == "transpose")
    return {isMatrix(left) || left->numLeaves == 1
                ? types.getMatrix(scalar, left->columns, left->rows)
                : nullptr,
            types.getMatrix(scalar, left->rows, left->columns)};
  if (name == "determinant") {
    unsigned size = std::min(left->rows, left->columns);
    return {isMatrix(left) || left->numLeaves == 1 ? types.get(scalar)
                                                   : nullptr,
            types.getMatrix(scalar, size, size)};
  }
  if (left->is(SourceType::Number) || right->is(SourceType::Number))
    return {left->is(SourceType::Number) ? right : left, left, right};
  // The longer of the inner sides is cut, but a vector of one lane is spread.
  unsigned inner =
      std::min(left->columns, isMatrix(right) ? right->rows : right->columns);
  if (!isMatrix(left) && left->numLeaves == 1)
    inner = isMatrix(right) ? right->rows : right->columns;
  else if (!isMatrix(right) && right->numLeaves == 1)
    inner = left->columns;
  TypePtr lanes = types.getVector(scalar, inner);
  TypePtr result = isMatrix(left) && isMatrix(right)
                       ? types.getMatrix(scalar, left->rows, right->columns)
                   : isMatrix(left)  ? types.getVector(scalar, left->rows)
                   : isMatrix(right) ? types.getVector(scalar, right->columns)
                                     : types.get(scalar);
  return {result,
          isMatrix(left) ? types.getMatrix(scalar, left->rows, inner) : lanes,
          isMatrix(right) ? types.getMatrix(scalar, inner, right->columns)
                          : lanes};
}

/// As in DXC, a literal that must have a sign or none has one if it is negated.
static bool isNegated(const Expr &literal) {
  if (literal.kind == Expr::Unary && literal.op == Operator::Negate)
    return true;
  return !literal.operands.empty() &&
         llvm::all_of(literal.operands, [](const Expr *operand) {
           return !operand->type->hasLiterals() || isNegated(*operand);
         });
}

/// What the letters stand for in one call.
struct Sema::BuiltinTypes {
  TypePtr object = nullptr, shape = nullptr, data = nullptr;
  std::optional<Scalar> scalar;
};

/// Returns why the arguments do not fit, or nothing.
std::string Sema::findLetters(const Builtin &builtin,
                              const BuiltinSignature &signature,
                              ArrayRef<Expr *> arguments,
                              BuiltinTypes &letters) {
  bool isFixed = false;
  TypePtr common = nullptr;
  for (auto [parameter, argument] :
       llvm::zip(signature.parameters, arguments)) {
    TypePtr type = argument->type;
    if (parameter.base == "A" && !letters.data)
      letters.data =
          !type->hasLiterals()
              ? type
              : types.withScalar(type, isFloat(type->scalar) ? Scalar::Float
                                                             : Scalar::UInt);
    if (parameter.base == "Struct" && (!type->record || type->holdsObjects))
      return "its '" + parameter.name.str() +
             "' must be a struct of data, not " + quote(type);
    if (parameter.isReference && parameter.base == "float" &&
        (!type->isNumeric() || type->scalar != Scalar::Float))
      return "it does not take " + quote(type);
    bool sharesShape = parameter.shape == '*' || parameter.shape == 'N';
    if ((parameter.base != "T" && !sharesShape) || parameter.isOut)
      continue;
    if (!type->isNumeric())
      return "it does not take " + quote(type);
    if (type->scalar == Scalar::LiteralInt && isNegated(*argument) &&
        llvm::is_contained({Scalars::Words, Scalars::Longs}, builtin.scalars))
      type = types.withScalar(type, Scalar::Int);
    if (parameter.base == "T" && !isFixed) {
      letters.scalar = common ? combineScalars(common, type) : type->scalar;
      // An enumeration stays one until it meets another type.
      bool staysAlone = !common || common->plain == type->plain;
      common = staysAlone ? type : types.get(*letters.scalar);
    }
    isFixed |= parameter.isReference;
    if (!sharesShape || builtin.has(Traits::MatrixRule))
      continue;
    if (parameter.shape == 'N' && type->is(SourceType::Matrix)) {
      if (type->numLeaves > 4)
        return "it does not take a matrix";
      type = types.getVector(type->scalar, type->numLeaves);
    }
    letters.shape = letters.shape ? combineShapes(letters.shape, type) : type;
    if (!letters.shape)
      return "the shapes of its arguments do not fit each other";
  }
  if (!letters.scalar)
    return "";
  Scalar given = *letters.scalar;
  letters.scalar = builtin.has(Traits::ExactWidth) && isMinimum(given)
                       ? Scalar::Int
                       : restrict(given, builtin.scalars);
  if (!letters.scalar ||
      (isFixed && (given != letters.scalar || getBits(given) < 32)))
    return "it does not take " + quote(types.get(given));
  return "";
}

TypePtr Sema::getBuiltinType(const BuiltinParameter &parameter,
                             const BuiltinTypes &letters,
                             const Expr *argument) {
  StringRef base = parameter.base;
  if (base == "void" || base == "string")
    return types.get(base == "void" ? SourceType::Void : SourceType::String);
  if (base == "E")
    return letters.object->element;
  if (base == "A")
    return letters.data ? letters.data : types.get(Scalar::UInt);
  if (base == "Sampler" && argument->type->object &&
      argument->type->object->family == ObjectClass::Sampler)
    return argument->type;
  if (base == "any" || base == "Struct")
    return argument->type;
  if (base == "Texture") {
    TypePtr given = argument->type;
    return types.getObject(
        findObjectClass(stringifyEnum(letters.object->object->kind)),
        isA(given, ObjectClass::Texture) ? given->element
                                         : types.getVector(Scalar::Float, 4));
  }
  if (base == "RayDesc")
    return resolveBuiltinType(base, {source.words.get(base), 0});
  if (base.starts_with("Sampler") || base.starts_with("Raytracing"))
    return types.getObject(
        findObjectClass(base == "Sampler" ? "SamplerState" : base), nullptr);

  if (base.ends_with("Records"))
    return types.getObject(findObjectClass(base), letters.object->element);
  if (base == "T" || base == "S") {
    Scalar scalar =
        base == "T" ? *letters.scalar : letters.object->element->scalar;
    return getBuiltinShape(parameter.shape, scalar, letters);
  }
  if (base.ends_with("x"))
    return types.getMatrix(Scalar::Float, base.drop_back().back() - '0',
                           parameter.shape - '0');
  std::optional<Scalar> scalar =
      parseNumericName(base)->getScalar(options.has16BitTypes);
  return scalar ? getBuiltinShape(parameter.shape, *scalar, letters) : nullptr;
}

TypePtr Sema::getBuiltinShape(char shape, Scalar scalar,
                              const BuiltinTypes &letters) {
  const ObjectClass *object = letters.object ? letters.object->object : nullptr;
  switch (shape) {
  case 0:
    return types.get(scalar);
  case '*':
  case 'N':
    return types.withScalar(letters.shape, scalar);
  case 'C':
    return types.getLanes(scalar, object->getNumCoordinates());
  case 'L':
    return types.getLanes(scalar,
                          object->getNumCoordinates() + object->hasMips());
  case 'D':
    return types.getLanes(scalar, object->getNumDimensions());
  default:
    return types.getVector(scalar, shape - '0');
  }
}

void Sema::matchBuiltin(Candidate &candidate, const syntax::NamePart &name,
                        TypePtr object, ArrayRef<Expr *> arguments) {
  const Builtin &builtin = *candidate.builtin;
  BuiltinSignature signature =
      builtin.getSignature(object ? object->object : nullptr);
  if (!signature.takes(arguments.size())) {
    candidate.fault =
        "it does not take " + std::to_string(arguments.size()) + " arguments";
    return;
  }
  BuiltinTypes letters{object};
  if (name.hasArguments) {
    bool takesType = signature.result.base == "A" ||
                     llvm::any_of(signature.parameters,
                                  [](const BuiltinParameter &parameter) {
                                    return parameter.base == "A";
                                  });
    if (!takesType || name.arguments.size() != 1) {
      candidate.fault = "it does not take these template arguments";
      return;
    }
    letters.data = resolveType(name.arguments[0]);
    complete(letters.data, name.at);
  }
  candidate.fault = findLetters(builtin, signature, arguments, letters);
  if (letters.data && (letters.data->holdsObjects || !letters.data->holdsData ||
                       (letters.data->holdsInlineData && builtin.isMethodOf) ||
                       letters.data->isUnbounded()))
    candidate.fault = "a buffer cannot hold " + quote(letters.data);
  if (!candidate.fault.empty())
    return;

  SmallVector<TypePtr> all;
  if (builtin.has(Traits::MatrixRule)) {
    all = findMatrixTypes(builtin.name, *letters.scalar, arguments);
  } else {
    all.push_back(getBuiltinType(signature.result, letters, nullptr));
    for (auto [parameter, argument] :
         llvm::zip(signature.parameters, arguments))
      all.push_back(getBuiltinType(parameter, letters, argument));
  }
  if (llvm::is_contained(all, nullptr)) {
    candidate.fault = builtin.has(Traits::MatrixRule)
                          ? "it takes a matrix"
                          : "it needs -enable-16bit-types";
    return;
  }
  candidate.result = all.front();
  if (signature.result.base == "T" && !all.front()->is(SourceType::Number))
    candidate.result =
        types.withScalar(all.front(), getLaneScalar(all.front()->scalar));
  for (auto [parameter, type] :
       llvm::zip(signature.parameters, llvm::drop_begin(all)))
    candidate.parameters.push_back(
        {type, parameter.isOut || parameter.isReference});
}

Expr *Sema::finishBuiltinCall(Expr *call, const Candidate &chosen) {
  if (call->isInvalid())
    return call;
  const Builtin &builtin = *call->builtin;
  if (builtin.has(Traits::StepsCounter))
    mentionCounter(*call->operands[0]);
  if (builtin.has(Traits::EvaluatesInput)) {
    program.evaluatesInputs = true;
    ++source.numTraces;
  }
  if (builtin.signature.contains("(ref ")) {
    const Expr *whole = call->operands[0]->getWhole();
    if (whole->kind == Expr::Reference) {
      whole->variable->isAtomicTarget = true;
      noteChange(*whole->variable);
    }
    if (call->operands[0]->type->numLeaves != 1)
      return fail(call->at, "an atomic operation takes a scalar");
  }
  finish(call);
  if (builtin.name == "round" && rules.roundsConstantsAway &&
      !isMinimum(call->type->scalar))
    call->constants = arena.copy(
        llvm::map_to_vector(call->operands[0]->constants, [](Constant value) {
          return Constant::ofReal(std::round(value.getReal()));
        }));

  // Literals that were not folded get a width, unless the result may still.
  Exprs literals;
  for (Expr *operand : call->operands)
    if (operand->type->hasLiterals())
      literals.push_back(operand);
  bool mayWait = call->type->hasLiterals() &&
                 builtin.scalars <= Scalars::Numbers &&
                 !builtin.has(Traits::Wave);
  if (!literals.empty() && !call->isConstant() && !mayWait) {
    Scalar literal = literals.front()->type->scalar;
    settleLiterals(literals, literal, types, arena);
    if (call->type->hasLiterals())
      call->type = types.withScalar(call->type, literals.front()->type->scalar);
  }
  SmallVector<TypePtr> parameters;
  for (const Candidate::Parameter &parameter : chosen.parameters)
    parameters.push_back(
        parameter.type->hasLiterals() && !literals.empty()
            ? types.withScalar(parameter.type, literals.front()->type->scalar)
            : parameter.type);
  call->parameterTypes = arena.copy(parameters);
  return call;
}

} // namespace mlir::hlslres::frontend
