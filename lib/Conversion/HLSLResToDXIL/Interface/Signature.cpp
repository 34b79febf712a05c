// Decides what each stage variable means to Direct3D, and where it lies.

#include "Signature.h"

#include "RegisterPacker.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <set>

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

/// The validator orders a signature's rows by register and name with
/// `std::sort`, and compares the bytes. Up to this many rows, its build for
/// Windows leaves equal ones in their order.
constexpr unsigned maxRowsWithTies = 32;

/// Adds one variable after the other to a signature.
class SignatureBuilder {
public:
  SignatureBuilder(Signature &signature, Stage stage, dxil::SignatureKind kind)
      : signature(signature), stage(stage), kind(kind),
        isInput(
            kind == dxil::SignatureKind::Input ||
            (kind == dxil::SignatureKind::Patch && stage == Stage::Domain)) {}

  bool takesInputs() const { return isInput; }
  /// Whether the variable, which has the right direction, belongs here.
  bool holds(StageVariableOp variable) const {
    bool isOfPatch =
        isInput ? stage == Stage::Domain && !variable.getRate()
                : variable.getRate().value_or(Rate::Vertex) != Rate::Vertex;
    return isOfPatch == (kind == dxil::SignatureKind::Patch);
  }

  LogicalResult add(StageVariableOp variable);
  /// Gives all the variables their registers, and makes their elements.
  LogicalResult finish(bool isOptimized);

private:
  /// Whether elements share registers, as all do between two shaders.
  bool isPacked() const {
    return stage != (isInput ? Stage::Vertex : Stage::Pixel);
  }
  InterpolationMode getMode(StageVariableOp variable, Role role) const;
  InFlightDiagnostic error(StageVariableOp variable) const;
  LogicalResult verifyType(StageVariableOp variable, const SemanticInfo &rule,
                           Role role) const;
  LogicalResult claimIndices(StageVariableOp variable, const SemanticInfo &rule,
                             Role role);
  SmallVector<std::optional<Place>> place(bool isOptimized);
  bool mustAvoidTies() const;
  FailureOr<StringAttr> spellApart(StageVariableOp variable, Role role,
                                   Place at);
  void addElements(StageVariableOp variable, Role role, StringAttr name,
                   Place at);

  Signature &signature;
  Stage stage;
  dxil::SignatureKind kind;
  bool isInput;
  /// One for each stream.
  std::array<std::optional<RegisterPacker>, 4> packers;
  SmallVector<std::pair<StageVariableOp, Role>> unplaced;
  StageVariableOp viewId;
  llvm::StringMap<StageVariableOp> claimed;
  /// The stream, register and name of each row that `spellApart` has seen.
  std::set<std::tuple<uint32_t, int, std::string>> sortKeys;
};

} // namespace

static Type getScalar(StageVariableOp variable) {
  return getElementTypeOrSelf(variable.getRowType());
}

static bool hasFlag(StageVariableOp variable, ScalarFlags flags) {
  return bitEnumContainsAny(variable.getScalarFlags(), flags);
}

static Type getExchangedScalar(StageVariableOp variable,
                               const SemanticInfo &rule, Role role) {
  Type scalar = getScalar(variable);
  if (!hasFlag(variable, ScalarFlags::Min16) || role == Role::Absent ||
      rule.scalars == SemanticInfo::Words)
    return scalar;
  Builder builder(variable.getContext());
  return scalar.isInteger() ? Type(builder.getI16Type()) : builder.getF16Type();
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
  // DXC takes a normalized float for no float.
  if (getScalar(variable).isInteger() ||
      (hasFlag(variable, ScalarFlags::Unorm | ScalarFlags::Snorm) &&
       !isPosition) ||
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

InterpolationMode SignatureBuilder::getMode(StageVariableOp variable,
                                            Role role) const {
  if (kind == dxil::SignatureKind::Patch)
    return stage == Stage::Mesh ? InterpolationMode::Constant
                                : InterpolationMode::Undefined;
  return isPacked() && (role != Role::Unpacked || stage == Stage::Pixel)
             ? getInterpolation(variable)
             : InterpolationMode::Undefined;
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
    fits &= rows == 1 || role == Role::Distance || role == Role::Target ||
            role == Role::TessFactor;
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
  uint64_t limit =
      role == Role::User || role == Role::Distance || role == Role::TessFactor
          ? uint64_t(1) << 32
      : role == Role::Target                    ? 8
      : rule.semantic == Semantic::Barycentrics ? 2
                                                : 1;
  // A shader has one depth output, of whichever kind.
  std::string name = rule.name.starts_with("SV_Depth")
                         ? "SV_DEPTH"
                         : variable.getSemanticName().upper();
  for (uint32_t row : llvm::seq(variable.getNumRows())) {
    uint64_t index = variable.getRowIndex(row);
    if (index >= limit)
      return error(variable) << "has too high an index";
    auto [entry, isNew] =
        claimed.try_emplace((name + " " + Twine(index) + " " +
                             Twine(variable.getStream().value_or(0)))
                                .str(),
                            variable);
    if (isNew)
      continue;
    InFlightDiagnostic diagnostic = error(variable) << "repeats a semantic";
    diagnostic.attachNote(entry->second.getLoc()) << "it is first used here";
    return diagnostic;
  }
  return success();
}

SmallVector<std::optional<Place>> SignatureBuilder::place(bool isOptimized) {
  SmallVector<std::optional<Place>> places;
  std::array<SmallVector<Footprint, 0>, 4> footprints;
  std::array<SmallVector<size_t, 0>, 4> packed;
  unsigned nextRow = 0;
  for (auto [variable, role] : unplaced) {
    unsigned rows = variable.getNumRows();
    std::optional<Place> &at = places.emplace_back();
    if (role == Role::Unpacked) {
      at = Place{-1, -1};
    } else if (role == Role::Target) {
      at = Place{int(variable.getSemanticIndex()), 0};
    } else if (isPacked()) {
      Rank rank = role == Role::User        ? Rank::User
                  : role == Role::Generated ? Rank::Generated
                                            : Rank::System;
      unsigned stream = variable.getStream().value_or(0);
      footprints[stream].push_back(
          {rows, getNumColumns(variable), rank, getMode(variable, role),
           getScalar(variable).getIntOrFloatBitWidth() == 16,
           role == Role::Distance, role == Role::TessFactor});
      packed[stream].push_back(places.size() - 1);
    } else if ((nextRow += rows) <= RegisterPacker::numRegisters) {
      // The input assembler fills whole registers.
      at = Place{int(nextRow - rows), 0};
    }
  }
  for (auto [packer, own, indices] :
       llvm::zip_equal(packers, footprints, packed)) {
    if (own.empty())
      continue;
    packer.emplace();
    if (isOptimized)
      for (auto [index, at] :
           llvm::zip_equal(indices, packer->placeSorted(own)))
        places[index] = at;
    else
      for (auto [index, footprint] : llvm::zip_equal(indices, own))
        places[index] = packer->place(footprint);
  }
  return places;
}

LogicalResult SignatureBuilder::add(StageVariableOp variable) {
  Semantic semantic = variable.getSemantic();
  const SemanticInfo *rule = &getSemanticInfo(semantic);
  std::optional<SignaturePoint> point =
      getSignaturePoint(stage, isInput, variable.getRate());
  Role role = point && rule->dxilKind >= 0 && !rule->systemValue
                  ? rule->getRole(*point)
                  : Role::Refused;
  if (role == Role::Refused)
    return error(variable) << "does not exist in Direct3D";
  if (unsigned minor = semantic == Semantic::Barycentrics  ? 1
                       : semantic == Semantic::ShadingRate ? 4
                                                           : 0;
      ProfileAttr::lookup(variable).getShaderModel() <
      llvm::VersionTuple(6, minor))
    return error(variable) << "needs shader model 6." << minor;
  if (semantic == Semantic::Barycentrics &&
      getInterpolation(variable) == InterpolationMode::Constant)
    return error(variable) << "cannot have 'nointerpolation'";
  StringRef name = variable.getSemanticName();
  if (name.empty() || name.size() > maxSemanticLength || name.contains('\0'))
    return error(variable) << "needs a semantic of 1 to " << maxSemanticLength
                           << " letters";
  if (failed(verifyType(variable, *rule, role)) ||
      failed(claimIndices(variable, *rule, role)))
    return failure();
  signature.variables[variable.getSymNameAttr()] = {
      semantic,
      0,
      variable.getNumRows(),
      getExchangedScalar(variable, *rule, role),
      variable.getIsSigned(),
      isInput,
      variable.getRate()};
  if (semantic == Semantic::ViewId)
    viewId = variable;
  if (role != Role::Absent)
    unplaced.emplace_back(variable, role);
  return success();
}

static StringAttr getElementName(StageVariableOp variable, Role role) {
  return role == Role::User
             ? variable.getSemanticNameAttr()
             : StringAttr::get(variable.getContext(),
                               getSemanticInfo(variable.getSemantic()).name);
}

/// Counts up in the cases of the letters, the last one lowest. Returns false on
/// coming back to `first`.
static bool advanceSpelling(std::string &name, StringRef first) {
  for (size_t index : llvm::reverse(llvm::seq(name.size()))) {
    char &letter = name[index];
    letter =
        llvm::isUpper(letter) ? llvm::toLower(letter) : llvm::toUpper(letter);
    if (letter != first[index])
      return true;
  }
  return false;
}

bool SignatureBuilder::mustAvoidTies() const {
  unsigned rows = 0;
  for (StageVariableOp variable : llvm::make_first_range(unplaced))
    rows += variable.getNumRows();
  return isPacked() && rows > maxRowsWithTies;
}

/// A name that no earlier element in the variable's registers has. Direct3D
/// ignores the case of a semantic and the validator's sort does not, so the
/// registers can stay those that DXC would choose.
FailureOr<StringAttr> SignatureBuilder::spellApart(StageVariableOp variable,
                                                   Role role, Place at) {
  StringAttr written = getElementName(variable, role);
  // Older validators tell user semantics apart by their elements.
  if (role == Role::User &&
      ProfileAttr::lookup(variable).getValidator() < llvm::VersionTuple(1, 7))
    return written;
  std::string name = written.str();
  auto getKey = [&](int row) {
    return std::tuple(variable.getStream().value_or(0), at.row + row, name);
  };
  auto rows = llvm::seq<int>(variable.getNumRows());
  auto isTaken = [&](int row) { return sortKeys.count(getKey(row)) != 0; };
  while (llvm::any_of(rows, isTaken)) {
    // The validator has its own spelling of a system value.
    if (role != Role::User || !advanceSpelling(name, written.getValue()))
      return error(variable)
             << "has the register and name of another element, which the "
                "validator may refuse in a signature of more than "
             << maxRowsWithTies << " rows"
             << (role == Role::User       ? "; give it a longer name"
                 : role == Role::Distance ? "; make them one vector"
                                          : "");
  }
  for (int row : rows)
    sortKeys.insert(getKey(row));
  return StringAttr::get(variable.getContext(), name);
}

void SignatureBuilder::addElements(StageVariableOp variable, Role role,
                                   StringAttr name, Place at) {
  MLIRContext *context = variable.getContext();
  const SemanticInfo &rule = getSemanticInfo(variable.getSemantic());
  Signature::Variable &known = signature.variables[variable.getSymNameAttr()];
  known.id = signature.elements.size();
  signature.hasMinimumPrecision |= known.scalar != getScalar(variable);
  bool isData = role == Role::User || role == Role::Target;
  dxil::ComponentType type =
      getComponentType(known.scalar, known.isSigned && isData);
  if (variable.getSemantic() == Semantic::CullPrimitive)
    type = dxil::ComponentType::I1;
  if (role == Role::User && known.scalar.isF32() &&
      hasFlag(variable, ScalarFlags::Unorm | ScalarFlags::Snorm))
    type = hasFlag(variable, ScalarFlags::Unorm)
               ? dxil::ComponentType::UNormF32
               : dxil::ComponentType::SNormF32;
  // Render targets cannot be indexed, so each is an element of its own.
  bool isTarget = role == Role::Target;
  unsigned rows = isTarget ? 1 : variable.getNumRows();
  for (unsigned row = 0; row < variable.getNumRows(); row += rows)
    signature.elements.push_back(dxil::SignatureElementAttr::get(
        context, name, variable.getRowIndex(row),
        role == Role::User ? SemanticKind::Arbitrary
                           : SemanticKind(rule.dxilKind),
        type, getMode(variable, role), rows, getNumColumns(variable),
        isTarget ? variable.getRowIndex(row) : at.row, at.column,
        /*used=*/0, /*indexed=*/0,
        isTarget ? nullptr : variable.getIndicesAttr(),
        variable.getStream().value_or(0)));
}

LogicalResult SignatureBuilder::finish(bool isOptimized) {
  SmallVector<std::optional<Place>> places = place(isOptimized);
  for (auto [pair, at] : llvm::zip_equal(unplaced, places))
    if (!at)
      return error(pair.first) << "does not fit the signature's registers";
  bool avoidsTies = mustAvoidTies();
  for (auto [pair, at] : llvm::zip_equal(unplaced, places)) {
    auto [variable, role] = pair;
    FailureOr<StringAttr> name = avoidsTies ? spellApart(variable, role, *at)
                                            : getElementName(variable, role);
    if (failed(name))
      return failure();
    addElements(variable, role, *name, *at);
  }
  // A driver passes SV_ViewID to a pixel shader in a column that is left.
  if (viewId && stage == Stage::Pixel && packers[0] &&
      !packers[0]->place({1, 1, Rank::Generated, InterpolationMode::Constant,
                          /*isNarrow=*/false}))
    return error(viewId) << "does not fit the signature's registers";
  return success();
}

LogicalResult Signature::pack(EntryPointOp entry, dxil::SignatureKind kind,
                              SymbolTable &symbols) {
  SignatureBuilder builder(*this, entry.getStage(), kind);
  ArrayAttr names =
      builder.takesInputs() ? entry.getInputsAttr() : entry.getOutputsAttr();
  if (!names)
    return success();
  for (auto name : names.getAsRange<FlatSymbolRefAttr>())
    if (auto variable = symbols.lookup<StageVariableOp>(name.getAttr());
        builder.holds(variable) && failed(builder.add(variable)))
      return failure();
  return builder.finish(entry.has(StageModes::PackOptimized));
}

} // namespace mlir::hlslres::to_dxil
