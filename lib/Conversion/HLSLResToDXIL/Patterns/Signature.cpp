// Decides what each stage variable means to Direct3D, and where it lies.

#include "Signature.h"

#include "RegisterPacker.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::hlslres::to_dxil {

using dxil::InterpolationMode;
using dxil::SemanticKind;

dxil::ComponentType getComponentType(Type scalar, bool isSigned) {
  using dxil::ComponentType;
  if (isa<FloatType>(scalar))
    return scalar.isF16() ? ComponentType::F16 : ComponentType::F32;
  if (scalar.isInteger(16))
    return isSigned ? ComponentType::I16 : ComponentType::U16;
  return isSigned ? ComponentType::I32 : ComponentType::U32;
}

namespace {

using Role = SemanticRole;

constexpr size_t maxSemanticLength = 64;

/// Adds one variable after the other to a signature.
class SignatureBuilder {
public:
  SignatureBuilder(Signature &signature, Stage stage, bool isInput)
      : signature(signature), stage(stage), isInput(isInput) {}

  LogicalResult add(StageVariableOp variable);
  /// A driver passes SV_ViewID to a pixel shader in a column that is left.
  LogicalResult findRoomForViewId();

private:
  /// Whether the signature passes through the rasterizer.
  bool isInterpolated() const { return (stage == Stage::Pixel) == isInput; }
  InFlightDiagnostic error(StageVariableOp variable) const;
  LogicalResult verifyType(StageVariableOp variable, const SemanticInfo &rule,
                           Role role) const;
  LogicalResult claimIndices(StageVariableOp variable, const SemanticInfo &rule,
                             Role role);
  std::optional<Place> place(StageVariableOp variable, Role role,
                             InterpolationMode mode);

  Signature &signature;
  Stage stage;
  bool isInput;
  RegisterPacker packer;
  unsigned nextRow = 0;
  StageVariableOp viewId;
  llvm::StringMap<StageVariableOp> claimed;
};

} // namespace

static Type getScalar(StageVariableOp variable) {
  return getElementTypeOrSelf(variable.getRowType());
}

static unsigned getNumColumns(StageVariableOp variable) {
  return std::max(1u, getNumParts(variable.getRowType()));
}

static InterpolationMode getInterpolation(StageVariableOp variable) {
  auto has = [&](Interpolation flag) {
    return bitEnumContainsAny(
        variable.getInterpolation().value_or(Interpolation::None), flag);
  };
  bool isPosition = variable.getSemantic() == Semantic::Position;
  if (getScalar(variable).isInteger() ||
      (has(Interpolation::NoInterpolation) && !isPosition))
    return InterpolationMode::Constant;
  bool isFlat = isPosition || has(Interpolation::NoPerspective);
  if (has(Interpolation::Sample))
    return isFlat ? InterpolationMode::LinearNoperspectiveSample
                  : InterpolationMode::LinearSample;
  if (has(Interpolation::Centroid))
    return isFlat ? InterpolationMode::LinearNoperspectiveCentroid
                  : InterpolationMode::LinearCentroid;
  return isFlat ? InterpolationMode::LinearNoperspective
                : InterpolationMode::Linear;
}

InFlightDiagnostic SignatureBuilder::error(StageVariableOp variable) const {
  return emitError(variable.getLoc())
         << stringifyEnum(stage) << (isInput ? " input " : " output ")
         << variable.getSemanticName() << variable.getSemanticIndex() << " ";
}

LogicalResult SignatureBuilder::verifyType(StageVariableOp variable,
                                           const SemanticInfo &rule,
                                           Role role) const {
  Type scalar = getScalar(variable);
  unsigned columns = getNumColumns(variable), rows = variable.getNumRows();
  if (rows > RegisterPacker::numRegisters)
    return error(variable) << "has more rows than there are registers";
  bool fits = scalar.getIntOrFloatBitWidth() <= 32;
  if (role != Role::User) {
    fits &= columns >= rule.minColumns && columns <= rule.maxColumns;
    fits &= rows == 1 || role == Role::Distance || role == Role::Target;
    if (rule.scalars != SemanticInfo::Any)
      fits &= scalar.isInteger() == (rule.scalars != SemanticInfo::Floats);
    fits &= rule.scalars != SemanticInfo::Words || role == Role::Absent ||
            !scalar.isInteger(16);
  }
  if (!fits)
    return error(variable) << "cannot have type " << variable.getType()
                           << " in DXIL";
  return success();
}

LogicalResult SignatureBuilder::claimIndices(StageVariableOp variable,
                                             const SemanticInfo &rule,
                                             Role role) {
  uint64_t first = variable.getSemanticIndex();
  uint64_t end = first + variable.getNumRows();
  uint64_t limit = role == Role::User || role == Role::Distance
                       ? uint64_t(1) << 32
                   : role == Role::Target ? 8
                                          : 1;
  if (end > limit)
    return error(variable) << "has too high an index";
  // A shader has one depth output, of whichever kind.
  std::string name = rule.name.starts_with("SV_Depth")
                         ? "SV_DEPTH"
                         : variable.getSemanticName().upper();
  for (uint64_t index = first; index < end; ++index) {
    auto [entry, isNew] =
        claimed.try_emplace((name + " " + Twine(index)).str(), variable);
    if (isNew)
      continue;
    InFlightDiagnostic diagnostic = error(variable) << "repeats a semantic";
    diagnostic.attachNote(entry->second.getLoc()) << "it is first used here";
    return diagnostic;
  }
  return success();
}

std::optional<Place> SignatureBuilder::place(StageVariableOp variable,
                                             Role role,
                                             InterpolationMode mode) {
  unsigned rows = variable.getNumRows();
  if (role == Role::Unpacked)
    return Place{-1, -1};
  if (role == Role::Target)
    return Place{int(variable.getSemanticIndex()), 0};
  if (!isInterpolated()) {
    // The input assembler fills whole registers.
    nextRow += rows;
    if (nextRow > RegisterPacker::numRegisters)
      return std::nullopt;
    return Place{int(nextRow - rows), 0};
  }
  Rank rank = role == Role::User        ? Rank::User
              : role == Role::Generated ? Rank::Generated
                                        : Rank::System;
  Footprint footprint{rows, getNumColumns(variable), rank, mode,
                      getScalar(variable).getIntOrFloatBitWidth() == 16};
  return role == Role::Distance ? packer.placeDistance(footprint)
                                : packer.place(footprint);
}

LogicalResult SignatureBuilder::add(StageVariableOp variable) {
  Semantic semantic = variable.getSemantic();
  const SemanticInfo *rule = &getSemanticInfo(semantic);
  std::optional<SignaturePoint> point = getSignaturePoint(stage, isInput);
  Role role = point && rule->dxilKind >= 0 && !rule->systemValue
                  ? rule->getRole(*point)
                  : Role::Refused;
  if (role == Role::Refused)
    return error(variable) << "does not exist in Direct3D";
  if (!rule->isLowered && role != Role::User)
    return error(variable) << "is not supported";
  StringRef name = variable.getSemanticName();
  if (name.empty() || name.size() > maxSemanticLength || name.contains('\0'))
    return error(variable) << "needs a semantic of 1 to " << maxSemanticLength
                           << " letters";
  if (failed(verifyType(variable, *rule, role)) ||
      failed(claimIndices(variable, *rule, role)))
    return failure();
  signature.variables[variable.getSymNameAttr()] = {
      semantic, uint32_t(signature.elements.size()), variable.getNumRows()};
  if (semantic == Semantic::ViewId)
    viewId = variable;
  if (role == Role::Absent)
    return success();

  InterpolationMode mode = isInterpolated() ? getInterpolation(variable)
                                            : InterpolationMode::Undefined;
  std::optional<Place> at = place(variable, role, mode);
  if (!at)
    return error(variable) << "does not fit the signature's registers";
  MLIRContext *context = variable.getContext();
  bool isSigned =
      variable.getIsSigned() && (role == Role::User || role == Role::Target);
  // Render targets cannot be indexed, so each is an element of its own.
  unsigned rows = role == Role::Target ? 1 : variable.getNumRows();
  for (unsigned row = 0; row < variable.getNumRows(); row += rows)
    signature.elements.push_back(dxil::SignatureElementAttr::get(
        context,
        role == Role::User ? variable.getSemanticNameAttr()
                           : StringAttr::get(context, rule->name),
        variable.getSemanticIndex() + row,
        role == Role::User ? SemanticKind::Arbitrary
                           : SemanticKind(rule->dxilKind),
        getComponentType(getScalar(variable), isSigned), mode, rows,
        getNumColumns(variable), at->row + row, at->column,
        /*used=*/0, /*indexed=*/0));
  return success();
}

LogicalResult SignatureBuilder::findRoomForViewId() {
  if (viewId && isInterpolated() &&
      !place(viewId, Role::Generated, InterpolationMode::Constant))
    return error(viewId) << "does not fit the signature's registers";
  return success();
}

LogicalResult Signature::pack(EntryPointOp entry, bool isInput,
                              SymbolTable &symbols) {
  ArrayAttr names = isInput ? entry.getInputsAttr() : entry.getOutputsAttr();
  if (!names)
    return success();
  SignatureBuilder builder(*this, entry.getStage(), isInput);
  for (auto name : names.getAsRange<FlatSymbolRefAttr>())
    if (failed(builder.add(symbols.lookup<StageVariableOp>(name.getAttr()))))
      return failure();
  return builder.findRoomForViewId();
}

} // namespace mlir::hlslres::to_dxil
