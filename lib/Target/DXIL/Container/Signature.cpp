// Signature elements in Direct3D's terms, and the parts ISG1, OSG1 and PSG1.

#include "Parts.h"

#include "HLSLRes/Dialect/HLSLRes/SystemValues.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::hlslres::dxil {

using namespace llvm::dxbc;

static const SemanticInfo &describe(SemanticKind kind) {
  return *llvm::find_if(getSemanticTable(), [kind](const SemanticInfo &info) {
    return info.dxilKind == int(kind);
  });
}

uint32_t getContainerKind(SemanticKind kind) {
  for (const SemanticInfo &info : getSemanticTable())
    if (info.dxilKind == int(kind))
      return info.containerKind;
  return 0;
}

StringRef getSemanticName(SignatureElementAttr element) {
  return element.getKind() == SemanticKind::Arbitrary
             ? element.getName().getValue()
             : StringRef(describe(element.getKind()).name);
}

static D3DSystemValue getSystemValue(SignatureElementAttr element, uint32_t row,
                                     Primitive domain) {
  using Value = D3DSystemValue;
  bool isEdge = element.getKind() == SemanticKind::TessFactor;
  if (!isEdge && element.getKind() != SemanticKind::InsideTessFactor)
    return Value(describe(element.getKind()).containerKind);
  if (domain == Primitive::Line)
    return row ? Value::FinalLineDetailTessfactor
               : Value::FinalLineDensityTessfactor;
  if (domain == Primitive::Triangle)
    return isEdge ? Value::FinalTriEdgeTessfactor
                  : Value::FinalTriInsideTessfactor;
  return isEdge ? Value::FinalQuadEdgeTessfactor
                : Value::FinalQuadInsideTessfactor;
}

SigComponentType getSignatureType(SignatureElementAttr element) {
  switch (element.getComponentType()) {
  case ComponentType::I16:
    return SigComponentType::SInt16;
  case ComponentType::U16:
    return SigComponentType::UInt16;
  case ComponentType::I32:
    return SigComponentType::SInt32;
  case ComponentType::I1:
  case ComponentType::U32:
    return SigComponentType::UInt32;
  case ComponentType::I64:
    return SigComponentType::SInt64;
  case ComponentType::U64:
    return SigComponentType::UInt64;
  case ComponentType::F16:
    return SigComponentType::Float16;
  case ComponentType::F32:
    return SigComponentType::Float32;
  case ComponentType::F64:
    return SigComponentType::Float64;
  default:
    return SigComponentType::Unknown;
  }
}

static SigMinPrecision getMinimumPrecision(SignatureElementAttr element) {
  switch (element.getComponentType()) {
  case ComponentType::I16:
    return SigMinPrecision::SInt16;
  case ComponentType::U16:
    return SigMinPrecision::UInt16;
  case ComponentType::F16:
    return SigMinPrecision::Float16;
  default:
    return SigMinPrecision::Default;
  }
}

/// The record of an element's first row, but for its name.
static ProgramSignatureElement
makeRecord(const Shader &shader, SignatureElementAttr element, bool isInput) {
  unsigned column = std::max(element.getStartColumn(), 0);
  unsigned used = element.getUsed() << column;
  ProgramSignatureElement record{};
  record.Stream = element.getStream();
  record.CompType = getSignatureType(element);
  record.Register = element.getStartRow();
  record.Mask = ((1 << element.getColumns()) - 1) << column;
  // An output's mask is of the columns that are never written.
  record.ExclusiveMask = isInput ? used : ~used & 0xF;
  if (!shader.has(ShaderFlags::UseNativeLowPrecision))
    record.MinPrecision = getMinimumPrecision(element);
  return record;
}

// The validator compares these parts byte by byte. Before 1.7 it repeats user
// semantics and adds no padding, which mcdxbc::Signature cannot do.
Bytes encodeSignature(const Shader &shader, SignatureKind kind) {
  const Entry &own = shader.entries.front();
  bool isInput = isInputSignature(kind, own.stage);
  bool isLegacy = shader.validator < 7;
  SmallVector<ProgramSignatureElement> records;
  Bytes names;
  llvm::StringMap<uint32_t> nameOffsets;
  for (SignatureElementAttr element : own.getSignature(kind)) {
    StringRef name = getSemanticName(element);
    auto [entry, isNew] = nameOffsets.try_emplace(name);
    if (isNew || (isLegacy && element.getKind() == SemanticKind::Arbitrary))
      entry->second = appendName(names, name);
    ProgramSignatureElement record = makeRecord(shader, element, isInput);
    record.NameOffset = entry->second;
    for (uint32_t row = 0; row < element.getRows(); ++row) {
      record.SystemValue = getSystemValue(element, row, own.state.getInput());
      record.Index = element.getRowIndex(row);
      records.push_back(record);
      record.Register += takesRegister(element);
    }
  }
  // The validator's sort is unstable, so the conversion leaves no two equal
  // keys in a long signature.
  llvm::stable_sort(records, [](const auto &a, const auto &b) {
    return std::tie(a.Stream, a.Register, a.NameOffset) <
           std::tie(b.Stream, b.Register, b.NameOffset);
  });

  ProgramSignatureHeader header{static_cast<uint32_t>(records.size()),
                                sizeof(ProgramSignatureHeader)};
  for (ProgramSignatureElement &record : records)
    record.NameOffset += sizeof(header) + records.size_in_bytes();
  Bytes part;
  appendRecord(part, header);
  appendRecords(part, ArrayRef(records));
  part.append(names);
  if (!isLegacy)
    padToWords(part);
  return part;
}

} // namespace mlir::hlslres::dxil
