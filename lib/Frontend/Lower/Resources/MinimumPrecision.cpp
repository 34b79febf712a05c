// Only the source tells `min16float` from `half`, so the rule is applied here
// and not with the other rules of layout.

#include "MinimumPrecision.h"

#include "HLSLRes/Analysis/Layout.h"

namespace mlir::hlslres {

static bool hasMinimumPrecision(const Member &member) {
  return bitEnumContainsAny(member.scalar, ScalarFlags::Min16) &&
         getInnermostScalar(member.type).getIntOrFloatBitWidth() == 32;
}

void separateMinimumPrecision(MutableArrayRef<Member> members) {
  constexpr uint64_t rowSize = 16;
  Layout layout(LayoutRules::Legacy);
  bool rowHasMinimum = false;
  // The last member moved; what follows it does not depend on those before.
  size_t anchor = 0;
  for (auto [index, member] : llvm::enumerate(members)) {
    // To DXC, an array leaves the precision as it was, and a struct has full.
    if (member.offset || isa<ArrayType>(member.type) ||
        hasMinimumPrecision(member) == rowHasMinimum)
      continue;
    rowHasMinimum = !rowHasMinimum;
    if (index == 0)
      continue;
    auto before = StructType::get(member.type.getContext(), member.name,
                                  members.slice(anchor, index - anchor));
    uint64_t offset = llvm::alignTo(layout.get(before).size, rowSize);
    // Such a buffer is refused for its size.
    if (!llvm::isUInt<32>(offset))
      return;
    member.offset = offset;
    anchor = index;
  }
}

} // namespace mlir::hlslres
