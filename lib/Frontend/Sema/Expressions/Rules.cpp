// Which types convert to which, and what they have in common.

#include "Rules.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

/// 0 for what takes the width of the other operand.
static unsigned getRank(Scalar scalar) {
  if (scalar == Scalar::Bool || isLiteral(scalar))
    return 0;
  return scalar == Scalar::Min12Int ? 12
         : isMinimum(scalar)        ? 16
                                    : getBits(scalar);
}

Scalar combine(Scalar a, Scalar b) {
  if (a == b)
    return a;
  if (isLiteral(a) && isLiteral(b))
    return Scalar::LiteralFloat;
  if (isFloat(a) || isFloat(b)) {
    // The enumeration is ordered so that the wider float wins.
    Scalar wider = std::max(a, b);
    bool isHalfBesideNumber =
        wider == Scalar::WideHalf && getRank(std::min(a, b)) != 0;
    return wider == Scalar::LiteralFloat || isHalfBesideNumber ? Scalar::Float
                                                               : wider;
  }
  if ((getRank(a) == 0) != (getRank(b) == 0))
    return getRank(a) == 0 ? b : a;
  bool hasNoSign = isUnsigned(a) || isUnsigned(b);
  switch (std::max(getRank(a), getRank(b))) {
  case 12:
    return Scalar::Min12Int;
  case 16:
    if (isMinimum(a) && isMinimum(b))
      return hasNoSign ? Scalar::Min16UInt : Scalar::Min16Int;
    return hasNoSign ? Scalar::UInt16 : Scalar::Int16;
  case 64:
    return hasNoSign ? Scalar::UInt64 : Scalar::Int64;
  default:
    return hasNoSign ? Scalar::UInt : Scalar::Int;
  }
}

Scalar combineAsC(Scalar a, Scalar b) {
  if (isFloat(a) != isFloat(b))
    return isFloat(a) ? a : b;
  if (isFloat(a))
    return combine(a, b);
  auto promote = [](Scalar s) { return getRank(s) < 32 ? Scalar::Int : s; };
  a = promote(a);
  b = promote(b);
  return getRank(a) == getRank(b)  ? combine(a, b)
         : getRank(a) > getRank(b) ? a
                                   : b;
}

Scalar combineScalars(TypePtr a, TypePtr b) {
  if (a->enumeration == b->enumeration)
    return combine(a->scalar, b->scalar);
  auto get = [](TypePtr type) {
    return !type->enumeration            ? type->scalar
           : getBits(type->scalar) == 64 ? Scalar::Int64
                                         : Scalar::Bool;
  };
  Scalar both = combine(get(a), get(b));
  return both == Scalar::Bool ? Scalar::Int : both;
}

bool fitsShape(TypePtr from, TypePtr to) {
  unsigned given = from->getNumScalars(), wanted = to->getNumScalars();
  if (given == 1 || wanted == 1)
    return true;
  if (from->kind == to->kind)
    return from->rows >= to->rows && from->columns >= to->columns;
  TypePtr matrix = from->is(SourceType::Matrix) ? from : to;
  return given == wanted ||
         (given > wanted && (matrix->rows == 1 || matrix->columns == 1));
}

TypePtr combineShapes(TypePtr a, TypePtr b) {
  if (a->getNumScalars() < b->getNumScalars())
    std::swap(a, b);
  return fitsShape(b, a) ? a : fitsShape(a, b) ? b : nullptr;
}

unsigned getSourceIndex(TypePtr from, TypePtr to, unsigned index) {
  if (from->getNumScalars() == 1)
    return 0;
  if (from->is(SourceType::Matrix) && to->is(SourceType::Matrix))
    return index / to->columns * from->columns + index % to->columns;
  return index;
}

std::optional<SmallVector<Variable *>> findBasePath(const Record *from,
                                                    const Record *to) {
  if (from == to)
    return SmallVector<Variable *>();
  for (Variable *field : from->fields) {
    if (!field->isBase)
      break;
    if (auto path = findBasePath(field->type->record, to)) {
      path->insert(path->begin(), field);
      return path;
    }
  }
  return std::nullopt;
}

/// Each object, and each scalar as its own type; no more than `limit`.
static std::vector<std::pair<TypePtr, Scalar>> listLeaves(TypePtr type,
                                                          uint64_t limit) {
  std::vector<std::pair<TypePtr, Scalar>> leaves;
  visitLeaves(type, [&](TypePtr leaf) {
    leaves.insert(leaves.end(), leaf->numLeaves,
                  {leaf->isNumeric() ? nullptr : leaf->plain, leaf->scalar});
    return leaves.size() < limit;
  });
  leaves.resize(std::min<uint64_t>(leaves.size(), limit));
  return leaves;
}

static bool haveLikeLeaves(TypePtr from, TypePtr to, bool mayConvert) {
  // No shader could copy more, so the lowering's limit refuses the rest.
  constexpr uint64_t maxCompared = 1 << 20;
  if (mayConvert && from->holdsOnlyNumbers() && to->holdsOnlyNumbers())
    return true;
  uint64_t count = std::min(to->numLeaves, maxCompared);
  return llvm::equal(
      listLeaves(from, count), listLeaves(to, count), [&](auto a, auto b) {
        return a.first == b.first && (mayConvert || a.second == b.second);
      });
}

static Conversion classifyAggregates(TypePtr from, TypePtr to, bool isExplicit,
                                     const LanguageRules &rules) {
  if (from->record && to->record && findBasePath(from->record, to->record))
    return Conversion::ToBase;
  if (to->isUnbounded() || (from->isUnbounded() && to->is(SourceType::Array)))
    return from->is(SourceType::Array) && isSame(from->element, to->element)
               ? Conversion::Same
               : Conversion::None;
  if (isExplicit && from->isNumeric() && from->numLeaves == 1)
    return to->holdsOnlyNumbers() ? Conversion::Fill : Conversion::None;
  if (!isExplicit &&
      (from->isAggregate() != to->isAggregate() ||
       from->numLeaves != to->numLeaves ||
       (rules.tellsStructsApart && (from->record || to->record) &&
        !(to->record && to->record->fullName.empty()))))
    return Conversion::None;
  return from->numLeaves >= to->numLeaves && !from->isUnbounded() &&
                 haveLikeLeaves(from, to, isExplicit)
             ? Conversion::Flatten
             : Conversion::None;
}

Conversion classify(TypePtr from, TypePtr to, bool isExplicit,
                    const LanguageRules &rules) {
  if (isSame(from, to))
    return Conversion::Same;
  if (to->is(SourceType::Void))
    return isExplicit ? Conversion::Plain : Conversion::None;
  if (from->isNumeric() && to->isNumeric()) {
    bool needsCast =
        to->enumeration || (from->enumeration && from->enumeration->isScoped);
    return fitsShape(from, to) && (isExplicit || !needsCast) ? Conversion::Plain
                                                             : Conversion::None;
  }
  if (const ObjectClass *object = from->object) {
    if (object->family == ObjectClass::ConstantBuffer && to->record)
      return findBasePath(from->element->record, to->record)
                 ? Conversion::FromConstantBuffer
                 : Conversion::None;
    if (object->family == ObjectClass::HeapElement && to->object)
      return object->name.starts_with("sampler") ==
                     (to->object->family == ObjectClass::Sampler)
                 ? Conversion::FromHeap
                 : Conversion::None;
  }
  if (from->kind <= SourceType::String || to->kind <= SourceType::String ||
      (!from->isAggregate() && !to->isAggregate()))
    return Conversion::None;
  return classifyAggregates(from, to, isExplicit, rules);
}

namespace {

/// From the least to the worst.
enum class Change { None, Promotion, Sign, Kind };

} // namespace

static Change compareScalars(Scalar wider, Scalar other) {
  if (wider == other)
    return Change::None;
  if (wider == Scalar::Bool || other == Scalar::Bool ||
      isFloat(wider) != isFloat(other))
    return Change::Kind;
  if (isLiteral(wider) || isLiteral(other))
    return isMinimum(wider) || isMinimum(other) ? Change::Kind : Change::None;
  if (isFloat(wider))
    return wider > other ? Change::Promotion : Change::Kind;
  if (getRank(wider) > getRank(other))
    return isMinimum(other) && isSigned(wider) != isSigned(other)
               ? Change::Kind
               : Change::Promotion;
  return getRank(wider) == getRank(other) && !isMinimum(wider) &&
                 !isMinimum(other)
             ? Change::Sign
             : Change::Kind;
}

/// Overloads see minimum precision even where it has just 16 bits.
static Scalar asWritten(Scalar scalar) {
  switch (scalar) {
  case Scalar::Min12Int16:
    return Scalar::Min12Int;
  case Scalar::Min16Int16:
    return Scalar::Min16Int;
  case Scalar::Min16UInt16:
    return Scalar::Min16UInt;
  case Scalar::Min10Half:
    return Scalar::Min10Float;
  case Scalar::Min16Half:
    return Scalar::Min16Float;
  default:
    return scalar;
  }
}

/// As DXC, it goes from the argument to the scalar that both have in common,
/// and on to the parameter. Each step has a digit, and so have spreading and
/// cutting.
uint64_t getConversionCost(TypePtr from, TypePtr to) {
  auto digit = [](unsigned place) { return uint64_t(1) << (7 * place + 4); };
  if (isSame(from, to))
    return 0;
  if (from->record && to->record)
    if (auto path = findBasePath(from->record, to->record))
      return path->size() * digit(8);
  if (!from->isNumeric() || !to->isNumeric())
    return from->numLeaves == to->numLeaves ? 0 : digit(8);

  Scalar given = asWritten(from->scalar), wanted = asWritten(to->scalar);
  Scalar common = from->enumeration || to->enumeration
                      ? asWritten(combineScalars(from, to))
                      : combine(given, wanted);
  uint64_t cost = 0;
  if (Change up =
          from->enumeration ? Change::Kind : compareScalars(common, given);
      up != Change::None)
    cost += digit(2 * unsigned(up));
  if (Change down = compareScalars(wanted, common); down != Change::None)
    cost += digit(2 * unsigned(down) - 1);
  if (from->numLeaves != to->numLeaves)
    cost += digit(from->numLeaves < to->numLeaves ? 0 : 7);
  return cost + (from->kind != to->kind);
}

namespace {

struct Extent {
  uint64_t size = 0, alignment = 1;
};

} // namespace

static Extent measure(TypePtr type, DenseMap<TypePtr, Extent> &known) {
  if (type->isNumeric()) {
    uint64_t bytes = getBits(type->scalar) / 8;
    return {bytes * type->numLeaves, bytes};
  }
  if (type->is(SourceType::Array)) {
    Extent element = measure(type->element, known);
    return {element.size * type->size, element.alignment};
  }
  if (type->object && type->holdsInlineData)
    return {type->element->record->inlineSize,
            type->element->record->inlineAlignment};
  if (!type->record || known.contains(type))
    return known.lookup(type);
  Extent whole;
  for (const Variable *field : type->record->fields) {
    if (field->bitOffset != 0 || field->hasNoBits)
      continue;
    Extent part = measure(field->type, known);
    whole.size = llvm::alignTo(whole.size, part.alignment) + part.size;
    whole.alignment = std::max(whole.alignment, part.alignment);
  }
  whole.size = llvm::alignTo(whole.size, whole.alignment);
  return known[type] = whole;
}

uint64_t getSizeInBytes(TypePtr type) {
  DenseMap<TypePtr, Extent> known;
  return measure(type, known).size;
}

} // namespace mlir::hlslres::frontend
