// The types in memory lack such parts, so the rule is applied here and not with
// the other rules of layout.

#include "EmptyRows.h"

#include "HLSLRes/Analysis/Layout.h"

namespace mlir::hlslres::frontend {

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
  constexpr uint64_t rowSize = 16;
  Layout layout(LayoutRules::Legacy);
  bool startsRow = false;
  // The last member moved; what follows it does not depend on those before.
  int anchor = 0;
  for (auto [field, place] : llvm::zip_equal(record.fields, places)) {
    if (place < 0) {
      startsRow |= field->type->isAggregate();
      continue;
    }
    Member &member = members[place];
    if (std::exchange(startsRow, endsWithEmptyPart(field->type)) &&
        place > anchor && !member.offset) {
      auto before = StructType::get(member.type.getContext(), member.name,
                                    members.slice(anchor, place - anchor));
      uint64_t offset = llvm::alignTo(layout.get(before).size, rowSize);
      // Such a buffer is refused for its size.
      if (!llvm::isUInt<32>(offset))
        return;
      member.offset = offset;
      anchor = place;
    }
  }
}

} // namespace mlir::hlslres::frontend
