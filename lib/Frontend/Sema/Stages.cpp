// Reads from an entry point's attributes and parameters what its stage needs.

#include "Sema.h"

#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::hlslres::frontend {

using S = Specifiers;

const SourceAttribute *Sema::requireAttribute(const Root &root,
                                              StringRef name) {
  const SourceAttribute *found = root.function->findAttribute(name);
  if (!found)
    error(root.function->at,
          describeShader(*root.stage) + " needs the attribute '" + name + "'");
  return found;
}

template <typename T>
T Sema::readChoice(const Root &root, StringRef name,
                   ArrayRef<std::pair<StringRef, T>> choices) {
  const SourceAttribute *written = requireAttribute(root, name);
  if (!written)
    return T::None;
  for (auto [text, choice] : choices)
    if (written->text.equals_insensitive(text))
      return choice;
  error(written->at, "'" + name + "' must be one of " +
                         llvm::join(llvm::make_first_range(choices), ", "));
  return T::None;
}

void Sema::checkGeometry(Root &root) {
  const Function &function = *root.function;
  if (const SourceAttribute *most = requireAttribute(root, "maxvertexcount"))
    root.outputVertices = most->numbers[0];
  constexpr std::pair<S, uint32_t> primitives[] = {{S::Point, 1},
                                                   {S::Line, 2},
                                                   {S::Triangle, 3},
                                                   {S::LineAdjacent, 4},
                                                   {S::TriangleAdjacent, 6}};
  unsigned numStreams = 0;
  for (const Variable *parameter : function.parameters) {
    TypePtr type = parameter->type;
    if (isA(type, ObjectClass::Stream)) {
      StringRef name = type->object->name;
      Primitive own = name.starts_with("Point")  ? Primitive::Point
                      : name.starts_with("Line") ? Primitive::Line
                                                 : Primitive::Triangle;
      if (++numStreams > 4 ||
          (numStreams > 1 && (own != Primitive::Point || root.output != own)))
        return error(
            function.at,
            "a geometry shader has one stream, or up to four of points");
      root.output = own;
    } else if (parameter->has(S::Out) && !parameter->has(S::In)) {
      return error(parameter->at,
                   "a geometry shader gives its outputs to a stream");
    }
    for (auto [index, primitive] : llvm::enumerate(primitives)) {
      auto [specifier, count] = primitive;
      if (!parameter->has(specifier))
        continue;
      if (root.input != Primitive::None && root.input != Primitive(index + 1))
        return error(parameter->at,
                     "an earlier parameter names another primitive");
      root.input = Primitive(index + 1);
      if (!type->is(SourceType::Array) || type->size != count)
        return error(parameter->at, "this primitive needs an array of " +
                                        Twine(count) + " vertices");
    }
  }
  const Variable *patch = findPatch(function, "InputPatch");
  if (const Variable *other = findPatch(function, "OutputPatch"))
    error(other->at, "a geometry shader cannot take " + quote(other->type));
  else if (patch && root.input != Primitive::None)
    error(patch->at,
          "a geometry shader takes a patch or a primitive, not both");
  else if (patch)
    root.inputVertices = patch->type->size;
  else if (root.input == Primitive::None)
    error(function.at,
          "a geometry shader needs an 'InputPatch', or a parameter with "
          "'point', 'line', 'triangle', 'lineadj' or 'triangleadj'");
  if (root.output == Primitive::None)
    root.output = Primitive::Point;
}

/// Null if the function has no parameter of this class.
const Variable *Sema::findPatch(const Function &function, StringRef name) {
  const Variable *found = nullptr;
  for (const Variable *parameter : function.parameters) {
    if (!parameter->type->object || parameter->type->object->name != name)
      continue;
    if (found)
      error(function.at,
            "'" + function.getName() + "' can have only one '" + name + "'");
    else if (parameter->has(S::Out))
      error(parameter->at, "a patch cannot be an 'out' parameter");
    found = parameter;
  }
  return found;
}

static bool givesTessFactor(const Variable &variable) {
  if (variable.semantic)
    return splitSemantic(variable.semantic->text)
        .first.equals_insensitive("SV_TessFactor");
  const Record *record = variable.type->getInnermost()->record;
  return record && llvm::any_of(record->fields, [](const Variable *field) {
           return givesTessFactor(*field);
         });
}

static bool reaches(const Function &caller, const Function &callee) {
  llvm::SetVector<const Function *> reached;
  reached.insert_range(llvm::make_first_range(caller.calls));
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(llvm::make_first_range(reached[next]->calls));
  return reached.contains(&callee);
}

/// Of several with the name, it is the last that gives factors.
Function *Sema::findPatchFunction(const Root &root) {
  const SourceAttribute *named = requireAttribute(root, "patchconstantfunc");
  if (!named)
    return nullptr;
  const Function &hull = *root.function;
  Function *found = nullptr;
  for (Function *function : definedFunctions)
    if (!function->self &&
        (function->fullName == named->text ||
         (function->scope == hull.scope &&
          function->getName() == named->text)) &&
        (!found || givesTessFactor(*function->result) ||
         llvm::any_of(function->parameters, [](const Variable *parameter) {
           return parameter->has(S::Out) && givesTessFactor(*parameter);
         })))
      found = function;
  if (!found)
    error(named->at, "the patch function '" + named->text + "' is not defined");
  else if (found == &hull || reaches(hull, *found) || reaches(*found, hull))
    error(hull.at,
          "a hull shader and its patch function cannot call each other");
  return found;
}

void Sema::checkTessellation(Root &root) {
  using P = Primitive;
  root.input = readChoice<P>(
      root, "domain",
      {{"isoline", P::Line}, {"tri", P::Triangle}, {"quad", P::Quad}});
  bool isHull = root.stage == Stage::Hull;
  const Variable *points =
      findPatch(*root.function, isHull ? "InputPatch" : "OutputPatch");
  if (const Variable *other =
          findPatch(*root.function, isHull ? "OutputPatch" : "InputPatch"))
    error(other->at,
          describeShader(*root.stage) + " cannot take " + quote(other->type));
  root.inputVertices = points ? points->type->size : 0;
  if (!isHull)
    return;

  root.patchFunction = findPatchFunction(root);
  root.output = readChoice<P>(root, "outputtopology",
                              {{"point", P::Point},
                               {"line", P::Line},
                               {"triangle_cw", P::TriangleClockwise},
                               {"triangle_ccw", P::TriangleCounterclockwise}});
  root.partitioning = readChoice<Partitioning>(
      root, "partitioning",
      {{"integer", Partitioning::Integer},
       {"pow2", Partitioning::Pow2},
       {"fractional_odd", Partitioning::FractionalOdd},
       {"fractional_even", Partitioning::FractionalEven}});
  if (const SourceAttribute *count =
          requireAttribute(root, "outputcontrolpoints"))
    root.outputVertices = count->numbers[0];
  const Function *patch = root.patchFunction;
  if (!patch)
    return;
  for (const Variable *parameter : patch->parameters)
    if (parameter->has(S::In) && parameter->has(S::Out))
      error(patch->at, "a patch function cannot have an 'inout' parameter");
  if (const Variable *again = findPatch(*patch, "InputPatch")) {
    if (points && again->type->size != root.inputVertices)
      error(again->at, "the hull shader takes " + Twine(root.inputVertices) +
                           " control points");
    root.inputVertices = again->type->size;
  }
  if (const Variable *given = findPatch(*patch, "OutputPatch");
      given && given->type->size != root.outputVertices)
    error(given->at, "the hull shader gives " + Twine(root.outputVertices) +
                         " control points");
}

void Sema::checkMesh(Root &root) {
  root.output = readChoice<Primitive>(root, "outputtopology",
                                      {{"point", Primitive::Point},
                                       {"line", Primitive::Line},
                                       {"triangle", Primitive::Triangle}});
  S seen = S::None;
  for (const Variable *parameter : root.function->parameters) {
    S own = parameter->specifiers &
            (S::Indices | S::Vertices | S::Primitives | S::Payload);
    TypePtr type = parameter->type;
    auto refuse = [&](const Twine &text) { error(parameter->at, text); };
    if (hasAny(seen, own) || llvm::popcount(llvm::to_underlying(own)) > 1)
      return refuse(
          "a mesh shader has one parameter each of 'indices', 'vertices', "
          "'primitives' and 'payload'");
    seen |= own;
    if (own == S::Payload &&
        (parameter->has(S::Out) || !type->record || type->holdsObjects))
      return refuse("a mesh's payload is an input, and a struct of data");
    if (own == S::Payload)
      root.payload = parameter;
    if (own == S::None && parameter->has(S::Out))
      return refuse(
          "a mesh shader gives only 'indices', 'vertices' and 'primitives'");
    if (own == S::None || own == S::Payload)
      continue;
    if (!parameter->has(S::Out) || !type->is(SourceType::Array) ||
        type->isUnbounded())
      return refuse("the output of a mesh is an 'out' array with a size");
    constexpr uint32_t mostInDirect3D = 256;
    if (type->size > mostInDirect3D && !source.isForVulkan())
      return refuse(
          "Direct3D allows at most 256 vertices and primitives in a mesh");
    uint32_t &count =
        own == S::Vertices ? root.outputVertices : root.outputPrimitives;
    if (count && count != type->size)
      return refuse("'indices' and 'primitives' must have one size");
    count = type->size;
    TypePtr corners =
        types.getLanes(Scalar::UInt, std::max(unsigned(root.output), 1U));
    if (own == S::Indices &&
        !(type->element->isNumeric() && type->element->scalar == Scalar::UInt &&
          type->element->rows == 1 &&
          type->element->columns == corners->columns))
      return refuse("the indices of this topology are " + quote(corners));
  }
}

void Sema::checkRayShader(Root &root) {
  const Function &function = *root.function;
  Stage stage = *root.stage;
  if (const SourceAttribute *written = function.findAttribute("rootsignature"))
    error(written->at,
          describeShader(stage) + " takes its root signature from a subobject");
  size_t count = stage == Stage::AnyHit || stage == Stage::ClosestHit ? 2
                 : stage == Stage::Miss || stage == Stage::Callable   ? 1
                                                                      : 0;
  if (function.parameters.size() != count)
    return error(function.at,
                 describeShader(stage) + " takes " +
                     (count == 2   ? "a payload and the hit's attributes"
                      : count == 1 ? "one parameter"
                                   : "no parameters"));
  for (auto [index, parameter] : llvm::enumerate(function.parameters)) {
    (index == 0 ? root.payload : root.hitAttributes) = parameter;
    if (!parameter->type->record || parameter->type->holdsObjects)
      error(parameter->at, "this parameter must be a struct of data, not " +
                               quote(parameter->type));
    else if (!parameter->isInput() || parameter->has(S::Out) != (index == 0))
      error(parameter->at, Twine("this parameter must be ") +
                               (index == 0 ? "'inout'" : "'in'"));
  }
}

void Sema::checkStage(Root &root) {
  Stage stage = *root.stage;
  if (stage == Stage::Geometry)
    checkGeometry(root);
  else if (stage == Stage::Hull || stage == Stage::Domain)
    checkTessellation(root);
  else if (stage == Stage::Mesh)
    checkMesh(root);
  else if (isRayStage(stage))
    checkRayShader(root);
}

} // namespace mlir::hlslres::frontend
