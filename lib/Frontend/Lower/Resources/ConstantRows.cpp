#include "ConstantRows.h"

#include "HLSLRes/Analysis/Layout.h"

namespace mlir::hlslres::frontend {

namespace {

/// Moves members to the next row, from the first to the last.
class RowStarter {
public:
  explicit RowStarter(MutableArrayRef<Member> members) : members(members) {}

  /// Fails past 4 GiB; such a buffer is refused for its size.
  LogicalResult startRowAt(size_t index) {
    constexpr uint64_t rowSize = 16;
    Member &member = members[index];
    if (index <= anchor || member.offset)
      return success();
    auto before = StructType::get(member.type.getContext(), member.name,
                                  members.slice(anchor, index - anchor));
    uint64_t offset = llvm::alignTo(layout.get(before).size, rowSize);
    if (!llvm::isUInt<32>(offset))
      return failure();
    member.offset = offset;
    anchor = index;
    return success();
  }

private:
  MutableArrayRef<Member> members;
  Layout layout{LayoutRules::Legacy};
  /// The last member moved; what follows it does not depend on those before.
  size_t anchor = 0;
};

} // namespace

static bool endsWithEmptyPart(TypePtr type) {
  if (!type->holdsData)
    return type->isAggregate();
  const Record *record = type->getInnermost()->record;
  if (!record)
    return false;
  for (const Variable *field : llvm::reverse(record->fields))
    if (field->type->holdsData || field->type->isAggregate())
      return endsWithEmptyPart(field->type);
  return false;
}

void startRowsAfterEmptyParts(const Record &record, ArrayRef<int> places,
                              MutableArrayRef<Member> members) {
  RowStarter rows(members);
  bool startsRow = false;
  for (auto [field, place] : llvm::zip_equal(record.fields, places)) {
    if (place < 0)
      startsRow |= field->type->isAggregate();
    else if (std::exchange(startsRow, endsWithEmptyPart(field->type)) &&
             failed(rows.startRowAt(place)))
      return;
  }
}

static bool hasMinimumPrecision(const Member &member) {
  return bitEnumContainsAny(member.scalar, ScalarFlags::Min16) &&
         getInnermostScalar(member.type).getIntOrFloatBitWidth() == 32;
}

void separateMinimumPrecision(MutableArrayRef<Member> members) {
  RowStarter rows(members);
  bool rowHasMinimum = false;
  for (auto [index, member] : llvm::enumerate(members)) {
    // To DXC, an array leaves the precision as it was, and a struct has full.
    if (member.offset || isa<ArrayType>(member.type) ||
        hasMinimumPrecision(member) == rowHasMinimum)
      continue;
    rowHasMinimum = !rowHasMinimum;
    if (failed(rows.startRowAt(index)))
      return;
  }
}

} // namespace mlir::hlslres::frontend
