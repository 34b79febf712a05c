// Only the source tells `min16float` from `half`, so the rule is applied here
// and not with the other rules of layout.

#include "MinimumPrecision.h"

#include "HLSLRes/Analysis/Layout.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::hlslres::importer {

using llvm::hlslres::WrittenDeclaration;

static bool namesMinimumPrecision(StringRef word) {
  return (word.consume_front("min16float") || word.consume_front("min16int") ||
          word.consume_front("min16uint")) &&
         word.find_first_not_of("1234x") == StringRef::npos;
}

static bool hasMinimumPrecision(Type type, const WrittenDeclaration *written) {
  auto matrix = dyn_cast<MatrixType>(type);
  Type scalar = matrix ? matrix.getElementType() : getElementTypeOrSelf(type);
  return written && (scalar.isF32() || scalar.isInteger(32)) &&
         llvm::any_of(written->specifiers, namesMinimumPrecision);
}

void separateMinimumPrecision(MutableArrayRef<Member> members,
                              ArrayRef<const WrittenDeclaration *> written) {
  constexpr uint64_t rowSize = 16;
  Layout layout(LayoutRules::Legacy);
  bool rowHasMinimum = false;
  // The last member moved; what follows it does not depend on those before.
  size_t anchor = 0;
  for (auto [index, member] : llvm::enumerate(members)) {
    // To DXC, an array leaves the precision as it was, and a struct has full.
    if (member.offset || isa<ArrayType>(member.type) ||
        hasMinimumPrecision(member.type, written[index]) == rowHasMinimum)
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

} // namespace mlir::hlslres::importer
