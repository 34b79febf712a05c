// DXC's layout rules.

#include "HLSLRes/Analysis/Layout.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::hlslres;

/// Bytes in a row of a constant buffer.
static constexpr uint64_t row = 16;
/// Where sizes saturate: far above any legal one, and safe to add and round.
static constexpr uint64_t huge = uint64_t(1) << 48;

LayoutRules hlslres::getLayoutRules(ResourceType buffer, LayoutOption option) {
  bool isConstant = isa<ConstantBufferType>(buffer);
  // Vulkan lays out push constants, shader records and a `tbuffer` like a
  // storage buffer.
  bool isPushed = !takesVulkanBinding(buffer);
  bool isUniform =
      isConstant && !isPushed && !buffer.has(ResourceFlags::TextureBuffer);
  switch (option) {
  case LayoutOption::Default:
    return isUniform ? LayoutRules::RelaxedStd140 : LayoutRules::RelaxedStd430;
  case LayoutOption::GL:
    return isUniform ? LayoutRules::Std140 : LayoutRules::Std430;
  case LayoutOption::DirectX:
    return isConstant && !isPushed ? LayoutRules::Legacy : LayoutRules::Natural;
  case LayoutOption::DXIL:
    return isConstant ? LayoutRules::Legacy : LayoutRules::Natural;
  case LayoutOption::Scalar:
    return LayoutRules::Natural;
  }
  llvm_unreachable("unknown layout option");
}

static bool isRelaxed(LayoutRules rules) {
  return rules == LayoutRules::RelaxedStd140 ||
         rules == LayoutRules::RelaxedStd430;
}

/// Whether arrays, matrices and structs start a row.
static bool startsRows(LayoutRules rules) {
  return rules == LayoutRules::Legacy || rules == LayoutRules::Std140 ||
         rules == LayoutRules::RelaxedStd140;
}

const TypeLayout &Layout::get(Type type) {
  if (auto known = layouts.find(type); known != layouts.end())
    return *known->second;
  auto layout = std::make_unique<TypeLayout>(compute(type));
  return *(layouts[type] = std::move(layout));
}

uint64_t Layout::getArrayStride(Type element) {
  return computeArray(element, 1).stride;
}

bool Layout::isLaidOutAsVector(MatrixType matrix) const {
  // Direct3D gives each stored vector a row, even one of a single lane.
  if (rules == LayoutRules::Legacy)
    return matrix.getNumVectors() == 1;
  return matrix.getRows() == 1 || matrix.getColumns() == 1;
}

TypeLayout Layout::compute(Type type) {
  if (auto record = dyn_cast<StructType>(type))
    return computeStruct(record);
  if (auto array = dyn_cast<ArrayType>(type))
    return computeArray(array.getElementType(), array.getSize());
  if (auto written = dyn_cast<SPIRVType>(type)) {
    TypeLayout layout;
    layout.size = layout.stride = written.getSize();
    layout.alignment = written.getAlignment();
    return layout;
  }
  if (auto vector = dyn_cast<VectorType>(type))
    return computeVector(vector.getElementType(), vector.getNumElements());
  if (auto matrix = dyn_cast<MatrixType>(type)) {
    uint64_t lanes = matrix.getRows() * matrix.getColumns();
    TypeLayout layout =
        isLaidOutAsVector(matrix)
            ? computeVector(matrix.getElementType(), lanes)
            : computeArray(matrix.getVectorType(), matrix.getNumVectors());
    // DXC counts four bytes for each lane of a 16-bit matrix's last vector.
    if (rules == LayoutRules::Legacy &&
        matrix.getElementType().getIntOrFloatBitWidth() == 16)
      layout.size += 2 * lanes / matrix.getNumVectors();
    return layout;
  }
  return computeVector(type, 1);
}

TypeLayout Layout::computeVector(Type scalar, uint64_t lanes) const {
  TypeLayout layout;
  layout.stride = llvm::divideCeil(scalar.getIntOrFloatBitWidth(), 8);
  layout.size = layout.stride * lanes;
  layout.alignment = layout.stride;
  if (rules != LayoutRules::Legacy && rules != LayoutRules::Natural)
    layout.alignment *= llvm::PowerOf2Ceil(lanes);
  return layout;
}

TypeLayout Layout::computeArray(Type element, uint64_t count) {
  const TypeLayout &part = get(element);
  TypeLayout layout;
  layout.alignment = std::max(part.alignment, startsRows(rules) ? row : 1);
  layout.stride = llvm::alignTo(part.size, layout.alignment);
  uint64_t last = rules == LayoutRules::Legacy ? part.size : layout.stride;
  layout.size = std::min(
      huge, llvm::SaturatingMultiplyAdd(layout.stride, count - 1, last));
  return layout;
}

uint64_t Layout::place(Type type, uint64_t end) {
  const TypeLayout &layout = get(type);
  auto matrix = dyn_cast<MatrixType>(type);
  bool isVector =
      isa<VectorType>(type) || (matrix && isLaidOutAsVector(matrix));
  bool packsInRows =
      rules == LayoutRules::Legacy || (isRelaxed(rules) && layout.stride <= 4);
  if (!isVector || !packsInRows)
    return llvm::alignTo(end, layout.alignment);
  uint64_t offset = llvm::alignTo(end, layout.stride);
  return offset % row + layout.size > row ? llvm::alignTo(offset, row) : offset;
}

TypeLayout Layout::computeStruct(StructType type) {
  TypeLayout layout;
  layout.alignment = startsRows(rules) ? row : 1;
  for (const Member &member : type.getMembers()) {
    const TypeLayout &part = get(member.type);
    uint64_t offset =
        member.offset ? *member.offset : place(member.type, layout.size);
    layout.offsets.push_back(offset);
    layout.size = std::min(huge, std::max(layout.size, offset + part.size));
    layout.alignment = std::max(layout.alignment, part.alignment);
  }
  if (rules != LayoutRules::Legacy)
    layout.size = llvm::alignTo(layout.size, layout.alignment);
  return layout;
}

/// A struct may be aligned to less than a row, and so move a vector that fitted
/// across the end of one. `seen` has the types and starts that are sound.
static const Member *findStraddle(Layout &layout, Type type, uint64_t start,
                                  DenseSet<std::pair<Type, uint64_t>> &seen) {
  if (!seen.insert({type, start %= row}).second)
    return nullptr;
  const TypeLayout &whole = layout.get(type);
  if (auto array = dyn_cast<ArrayType>(type))
    for (uint64_t index : llvm::seq(std::min<uint64_t>(array.getSize(), row)))
      if (const Member *found =
              findStraddle(layout, array.getElementType(),
                           start + index * whole.stride, seen))
        return found;
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return nullptr;
  for (auto [member, offset] : llvm::zip(record.getMembers(), whole.offsets)) {
    uint64_t size = layout.get(member.type).size;
    if (isa<VectorType>(member.type) && size <= row &&
        (start + offset) % row + size > row)
      return &member;
    if (const Member *found =
            findStraddle(layout, member.type, start + offset, seen))
      return found;
  }
  return nullptr;
}

LogicalResult Layout::verify(Type type,
                             function_ref<InFlightDiagnostic()> emitError) {
  if (!llvm::isUInt<32>(get(type).size))
    return emitError() << "the element takes 4 GiB or more";
  DenseSet<std::pair<Type, uint64_t>> seen;
  if (const Member *member = rules == LayoutRules::RelaxedStd430
                                 ? findStraddle(*this, type, 0, seen)
                                 : nullptr)
    return emitError() << "member '" << member->name.getValue()
                       << "' would cross a 16-byte boundary; pad it, or use "
                          "-fvk-use-gl-layout or -fvk-use-scalar-layout";

  WalkResult result = type.walk([&](StructType record) -> WalkResult {
    ArrayRef<Member> members = record.getMembers();
    ArrayRef<uint64_t> offsets = get(record).offsets;
    auto order = llvm::to_vector(llvm::seq(members.size()));
    llvm::stable_sort(
        order, [&](size_t a, size_t b) { return offsets[a] < offsets[b]; });
    uint64_t end = 0;
    const Member *previous = nullptr;
    for (size_t index : order) {
      const Member &member = members[index];
      uint64_t offset = offsets[index], size = get(member.type).size;
      if (place(member.type, offset) != offset)
        return emitError() << "member '" << member.name.getValue()
                           << "' cannot start at byte " << offset;
      if (size == 0)
        continue;
      if (offset < end)
        return emitError() << "member '" << member.name.getValue()
                           << "' at byte " << offset << " overlaps '"
                           << previous->name.getValue() << "'";
      end = offset + size;
      previous = &member;
    }
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}
