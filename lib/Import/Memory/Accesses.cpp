// Imports loads, stores and atomics, by turning byte addresses into indices.

#include "Bits.h"
#include "Cells.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

#include <numeric>

namespace mlir::hlslres::importer {
namespace {

using Term = ir::Address::Term;
using Terms = SmallVector<Term, 2>;
/// Carries out an access. Its result is null for a store.
using Action = function_ref<FailureOr<Value>(const Place &)>;

int64_t floorModulo(int64_t value, int64_t modulus) {
  return (value % modulus + modulus) % modulus;
}

const Shape::Field *findField(const Shape &shape, int64_t offset) {
  const Shape::Field *next =
      llvm::partition_point(shape.fields, [&](const Shape::Field &field) {
        return field.offset <= offset;
      });
  return next == shape.fields.begin() ? nullptr : next - 1;
}

class AccessImporter {
public:
  AccessImporter(FunctionImporter &function, llvm::Instruction &access,
                 ir::Address address, Root root)
      : function(function), builder(function.builder), access(access),
        address(std::move(address)), root(std::move(root)),
        cells(function, this->root, access.isVolatile()) {}

  /// Loads a `type` if `value` is null; otherwise stores `value`.
  FailureOr<Value> transfer(int64_t offset, int64_t bytes, Type type,
                            Value value);
  FailureOr<Values> update();

private:
  /// A byte offset that is known only to be `remainder` modulo `step`.
  struct Position {
    Value bytes;
    int64_t step;
    int64_t remainder;
  };

  Value sum(ArrayRef<Term> terms, int64_t unit, int64_t constant);
  std::optional<Place> findPlace(int64_t offset, bool isDryRun);
  FailureOr<Value> branch(Value bytes, int64_t limit,
                          function_ref<FailureOr<Value>(bool)> arm);
  bool mayHold(const Shape &shape) const;
  FailureOr<Value> search(Path path, const Shape &shape, Position position,
                          Action action);
  FailureOr<Value> searchFields(const Path &path, const Shape &shape,
                                ArrayRef<const Shape::Field *> fields,
                                Position position, Action action);
  FailureOr<Value> locate(int64_t offset, Action action);
  FailureOr<Value> transferRaw(int64_t offset, int64_t bytes, Type type,
                               Value value);

  FunctionImporter &function;
  ImplicitLocOpBuilder &builder;
  llvm::Instruction &access;
  ir::Address address;
  Root root;
  CellAccess cells;
};

Value AccessImporter::sum(ArrayRef<Term> terms, int64_t unit,
                          int64_t constant) {
  Value total;
  auto add = [&](Value value) {
    total = total ? arith::AddIOp::create(builder, total, value) : value;
  };
  for (Term term : llvm::reverse(terms)) {
    Value index = function.getIndex(term.index);
    add(term.scale == unit
            ? index
            : arith::MulIOp::create(builder, index,
                                    function.getWord(term.scale / unit)));
  }
  if (constant || !total)
    add(function.getWord(constant));
  return total;
}

/// Gives each term to the array whose elements it steps over, if that is sure.
std::optional<Place> AccessImporter::findPlace(int64_t offset, bool isDryRun) {
  Place place{root.path, root.shape, offset};
  for (Terms terms = address.terms; !terms.empty();) {
    const Shape &shape = *place.shape;
    if (shape.kind == Shape::Struct) {
      const Shape::Field *field = findField(shape, place.offset);
      if (!field || (!address.isOffsetInBounds && shape.fields.size() > 1))
        return std::nullopt;
      place.path.push_back(
          builder.getI64IntegerAttr(field - shape.fields.begin()));
      place.offset -= field->offset;
      place.shape = field->shape;
      continue;
    }
    if (shape.kind == Shape::Scalar)
      return std::nullopt;
    Terms own, inner;
    for (Term term : terms)
      (term.scale % shape.stride ? inner : own).push_back(term);
    if (inner.empty()) {
      place.index = isDryRun ? nullptr : sum(own, shape.stride, 0);
      break;
    }
    // An index into the flat form of a matrix runs across its vectors.
    int64_t element = llvm::divideFloorSigned(place.offset, shape.stride);
    if (!address.isOffsetInBounds || shape.element->kind == Shape::Vector ||
        (own.empty() && (element < 0 || element >= shape.count)))
      return std::nullopt;
    if (own.empty() || isDryRun)
      place.path.push_back(builder.getI64IntegerAttr(element));
    else
      place.path.push_back(sum(own, shape.stride, element));
    place.offset -= element * shape.stride;
    place.shape = shape.element;
    terms = inner;
  }
  return place;
}

/// Data is never read as a handle.
bool AccessImporter::mayHold(const Shape &shape) const {
  const Shape *inner = &shape;
  while (inner->element)
    inner = inner->element;
  llvm::Type *accessed = ir::getAccessedType(access);
  if (inner->kind == Shape::Struct || accessed->isAggregateType())
    return true;
  return isa<ResourceType>(inner->type) == ir::isHandle(accessed);
}

/// Runs `arm(false)` if `bytes` is below `limit`, and `arm(true)` otherwise.
FailureOr<Value>
AccessImporter::branch(Value bytes, int64_t limit,
                       function_ref<FailureOr<Value>(bool)> arm) {
  Value isBelow = arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                        bytes, function.getWord(limit));
  Block *head = builder.getInsertionBlock();
  Block *join = head->splitBlock(head->end());
  SmallVector<Block *, 2> arms;
  for (bool isAbove : {false, true}) {
    arms.push_back(builder.createBlock(join));
    FailureOr<Value> result = arm(isAbove);
    if (failed(result))
      return failure();
    if (*result && join->args_empty())
      join->addArgument(result->getType(), builder.getLoc());
    cf::BranchOp::create(builder, join,
                         *result ? ValueRange(*result) : ValueRange());
  }
  builder.setInsertionPointToEnd(head);
  cf::CondBranchOp::create(builder, isBelow, arms[0], arms[1]);
  builder.setInsertionPointToEnd(join);
  return join->args_empty() ? Value() : join->getArgument(0);
}

FailureOr<Value>
AccessImporter::searchFields(const Path &path, const Shape &shape,
                             ArrayRef<const Shape::Field *> fields,
                             Position position, Action action) {
  if (size_t half = fields.size() / 2)
    return branch(position.bytes, fields[half]->offset, [&](bool isAbove) {
      return searchFields(path, shape,
                          isAbove ? fields.drop_front(half)
                                  : fields.take_front(half),
                          position, action);
    });
  const Shape::Field &field = *fields[0];
  Path inner = path;
  inner.push_back(builder.getI64IntegerAttr(&field - shape.fields.begin()));
  position.bytes = builder.createOrFold<arith::SubIOp>(
      position.bytes, function.getWord(field.offset));
  position.remainder =
      floorModulo(position.remainder - field.offset, position.step);
  return search(inner, *field.shape, position, action);
}

/// Finds a scalar by arithmetic on its byte offset, which is always right.
FailureOr<Value> AccessImporter::search(Path path, const Shape &shape,
                                        Position position, Action action) {
  // An access is aligned to its own scalars.
  int64_t accessed = function.module.layout.getTypeStoreSize(
      ir::getAccessedType(access)->getScalarType());
  if (shape.kind == Shape::Scalar &&
      position.step < std::min(accessed, shape.size))
    position = {position.bytes, std::min(accessed, shape.size), 0};
  int64_t next = position.remainder + position.step;
  if (next >= shape.size)
    return action({path, &shape, position.remainder});
  if (shape.kind == Shape::Scalar)
    return branch(position.bytes, next, [&](bool isAbove) {
      return isAbove ? search(path, shape,
                              {position.bytes, position.step, next}, action)
                     : action({path, &shape, position.remainder});
    });
  if (shape.kind == Shape::Struct) {
    SmallVector<const Shape::Field *> fields;
    for (const Shape::Field &field : shape.fields)
      if (floorModulo(position.remainder - field.offset, position.step) <
              field.shape->size &&
          mayHold(*field.shape))
        fields.push_back(&field);
    return fields.empty() ? action({path, &shape, shape.size})
                          : searchFields(path, shape, fields, position, action);
  }
  Value stride = function.getWord(shape.stride);
  path.push_back(builder.createOrFold<arith::DivUIOp>(position.bytes, stride));
  position.bytes = builder.createOrFold<arith::RemUIOp>(position.bytes, stride);
  position.step = std::gcd(position.step, shape.stride);
  position.remainder %= position.step;
  return search(path, *shape.element, position, action);
}

FailureOr<Value> AccessImporter::locate(int64_t offset, Action action) {
  if (findPlace(offset, /*isDryRun=*/true))
    return action(*findPlace(offset, /*isDryRun=*/false));
  int64_t step = 0;
  for (Term term : address.terms)
    step = std::gcd(step, term.scale);
  return search(
      root.path, *root.shape,
      {sum(address.terms, 1, offset), step, floorModulo(offset, step)}, action);
}

FailureOr<Value> AccessImporter::transferRaw(int64_t offset, int64_t bytes,
                                             Type type, Value value) {
  int64_t laneBits = isa<ResourceType>(type)
                         ? 0
                         : getElementTypeOrSelf(type).getIntOrFloatBitWidth();
  if (laneBits != 16 && laneBits != 32 && laneBits != 64)
    return function.emitError() << "a byte-address buffer cannot hold " << type;
  // Clang packs a struct without regard to its members' alignment.
  if (address.terms.empty() && offset % (laneBits / 8))
    return function.emitError()
           << "clang misplaces a member of this struct in a byte-address "
              "buffer; "
              "order its members by size, largest first, or pad it";
  function.module.uses16BitTypes |= laneBits == 16;
  Bits bits(builder);
  if (value)
    bits.add(0, laneBits, value);
  for (int64_t done = 0, total = 8 * bytes; done < total;
       done += 4 * laneBits) {
    int64_t lanes = std::min<int64_t>((total - done) / laneBits, 4);
    Type part = getElementTypeOrSelf(type);
    if (lanes > 1)
      part = VectorType::get(lanes, part);
    OpFoldResult at = builder.createOrFold<arith::AddIOp>(
        cast<Value>(root.path[0]), sum(address.terms, 1, offset + done / 8));
    if (value)
      BufferStoreOp::create(builder, bits.read(done, laneBits, part),
                            root.value, at, access.isVolatile());
    else
      bits.add(done, laneBits,
               BufferLoadOp::create(builder, part, root.value, at,
                                    access.isVolatile()));
  }
  return value ? Value() : bits.read(0, laneBits, type);
}

FailureOr<Value> AccessImporter::transfer(int64_t offset, int64_t bytes,
                                          Type type, Value value) {
  if (root.kind == Root::RawBuffer)
    return transferRaw(offset, bytes, type, value);
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || vector.getElementTypeBitWidth() % 8 ||
      findPlace(offset, /*isDryRun=*/true))
    return locate(offset, [&](const Place &place) -> FailureOr<Value> {
      if (!value)
        return cells.load(place, type, bytes);
      return failed(cells.store(place, value, bytes)) ? FailureOr<Value>()
                                                      : Value();
    });

  // A search finds one scalar; its neighbour may be in another member.
  Type scalar = vector.getElementType();
  int64_t laneBits = vector.getElementTypeBitWidth();
  Bits bits(builder);
  if (value)
    bits.add(0, laneBits, value);
  for (int64_t at = 0; at < 8 * bytes; at += laneBits) {
    FailureOr<Value> lane =
        transfer(offset + at / 8, laneBits / 8, scalar,
                 value ? bits.read(at, laneBits, scalar) : nullptr);
    if (failed(lane))
      return failure();
    if (!value)
      bits.add(at, laneBits, *lane);
  }
  return value ? Value() : bits.read(0, laneBits, type);
}

std::optional<AtomicKind> getAtomicKind(llvm::Instruction &access) {
  using Update = llvm::AtomicRMWInst;
  if (!isa<Update>(access))
    return AtomicKind::CompareExchange;
  constexpr std::pair<Update::BinOp, AtomicKind> kinds[] = {
      {Update::Add, AtomicKind::Add},   {Update::Sub, AtomicKind::Add},
      {Update::And, AtomicKind::And},   {Update::Or, AtomicKind::Or},
      {Update::Xor, AtomicKind::Xor},   {Update::Min, AtomicKind::SMin},
      {Update::Max, AtomicKind::SMax},  {Update::UMin, AtomicKind::UMin},
      {Update::UMax, AtomicKind::UMax}, {Update::Xchg, AtomicKind::Exchange}};
  for (auto [theirs, ours] : kinds)
    if (theirs == cast<Update>(access).getOperation())
      return ours;
  return std::nullopt;
}

FailureOr<Values> AccessImporter::update() {
  std::optional<AtomicKind> kind = getAtomicKind(access);
  llvm::Type *type = ir::getAccessedType(access);
  if (!kind || !(type->isIntegerTy(32) || type->isIntegerTy(64)))
    return function.emitError() << "this atomic operation is not supported";
  auto *update = dyn_cast<llvm::AtomicRMWInst>(&access);
  Value compare = update ? nullptr : function.get(access.getOperand(1));
  Value value = function.get(access.getOperand(update ? 1 : 2));
  if (update && update->getOperation() == llvm::AtomicRMWInst::Sub)
    value = arith::SubIOp::create(builder, function.getZero(value.getType()),
                                  value);

  FailureOr<Value> original;
  if (root.kind == Root::RawBuffer) {
    OpFoldResult at = builder.createOrFold<arith::AddIOp>(
        cast<Value>(root.path[0]), sum(address.terms, 1, address.offset));
    original = Value(
        BufferAtomicOp::create(builder, *kind, root.value, at, value, compare));
  } else if (failed(original = locate(address.offset, [&](const Place &place) {
                      return cells.update(place, *kind, value, compare);
                    }))) {
    return failure();
  }
  if (update)
    return Values{*original};
  return Values{*original,
                arith::CmpIOp::create(builder, arith::CmpIPredicate::eq,
                                      *original, compare)};
}

} // namespace

FailureOr<Values> translateAccess(FunctionImporter &function,
                                  llvm::Instruction &access,
                                  ArrayRef<Type> types) {
  const llvm::DataLayout &layout = function.module.layout;
  llvm::Type *accessed = ir::getAccessedType(access);
  if (accessed->isPointerTy())
    return function.emitError() << "a pointer in memory is not supported";
  ir::Address address = ir::decompose(*ir::getAccessedPointer(access), layout);
  // The optimiser's way to say that an access is never reached.
  if (isa<llvm::UndefValue, llvm::ConstantPointerNull>(address.root))
    return llvm::map_to_vector<1>(types, [&](Type type) -> Value {
      return ub::PoisonOp::create(function.builder, type);
    });
  FailureOr<Root> root = function.getRoot(address.root);
  FailureOr<SmallVector<Leaf, 1>> leaves =
      function.module.getLeaves(accessed, function.builder.getLoc());
  if (failed(root) || failed(leaves))
    return failure();
  int64_t start = address.offset;
  AccessImporter importer(function, access, std::move(address),
                          std::move(*root));
  if (!isa<llvm::LoadInst, llvm::StoreInst>(access))
    return importer.update();

  Values results;
  for (auto [index, leaf] : llvm::enumerate(*leaves)) {
    Value value = isa<llvm::StoreInst>(access)
                      ? function.getLeaves(access.getOperand(0))[index]
                      : nullptr;
    FailureOr<Value> result = importer.transfer(
        start + leaf.offset, layout.getTypeStoreSize(leaf.type),
        value ? value.getType() : types[index], value);
    if (failed(result))
      return failure();
    if (!value)
      results.push_back(*result);
  }
  return results;
}

} // namespace mlir::hlslres::importer
