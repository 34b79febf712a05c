// Imports an entry point: its stage, its signatures and its root signature.

#include "ModuleImporter.h"

#include "HLSLRes/Analysis/RootSignature.h"
#include "Import/Memory/Address.h"
#include "Import/Read/ScalarFlags.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Frontend/HLSL/RootSignatureMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace mlir::hlslres::importer {
namespace {

// SPIR-V's numbers for decorations.
constexpr unsigned builtInDecoration = 11, locationDecoration = 30;

std::optional<uint32_t> getNumber(const llvm::MDNode *node, unsigned index) {
  auto *number = node && index < node->getNumOperands()
                     ? llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
                           node->getOperand(index))
                     : nullptr;
  return number ? std::optional<uint32_t>(number->getLimitedValue(UINT32_MAX))
                : std::nullopt;
}

std::optional<uint32_t> getDecoration(const llvm::GlobalVariable &global,
                                      unsigned decoration) {
  if (const llvm::MDNode *list = global.getMetadata("spirv.Decorations"))
    for (const llvm::Metadata *operand : list->operands())
      if (auto *node = dyn_cast_if_present<llvm::MDNode>(operand);
          getNumber(node, 0) == decoration)
        return getNumber(node, 1);
  return std::nullopt;
}

std::optional<SystemValue> findSystemValue(uint32_t builtIn) {
  // These two have no semantic.
  constexpr uint32_t subgroupSize = 36, subgroupLocalInvocationId = 41;
  if (builtIn == subgroupSize)
    return SystemValue::LaneCount;
  if (builtIn == subgroupLocalInvocationId)
    return SystemValue::LaneIndex;
  const SemanticInfo *info = findBuiltIn(builtIn);
  return info ? info->systemValue : std::nullopt;
}

bool holdsLongVector(llvm::Type *type) {
  auto *vector = dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() > 4
                : llvm::any_of(type->subtypes(), holdsLongVector);
}

/// A signature holds a scalar, a vector or one array of them, which a matrix
/// becomes. Returns null if the type does not fit its debug info.
const Shape *getRows(const Shape &shape, ir::DebugType debug, Shapes &shapes) {
  const Shape *row = &shape;
  int64_t count = 1;
  for (; row->kind == Shape::Array && !debug.getMatrixSize();
       row = row->element) {
    count *= row->count;
    debug = debug.getElement();
  }
  if (std::optional<ir::MatrixSize> matrix = debug.getMatrixSize()) {
    while (row->element)
      row = row->element;
    row = shapes.getNumeric(row->type, matrix->rows);
    count *= matrix->columns;
  }
  if (row->kind == Shape::Struct || (count == 1 && shape.kind != Shape::Array))
    return &shape;
  // Clang 22 pads a vector of three.
  int64_t stride =
      count == 1 ? row->size : (shape.size - row->size) / (count - 1);
  if (stride < row->size)
    return nullptr;
  return shapes.getArray(
      ArrayType::get(row->type.getContext(), count, row->type), row, count,
      stride);
}

/// Clang spells out the flags that a root signature assumes; DXC leaves them 0.
void dropDefaultFlags(llvm::mcdxbc::RootParametersContainer &parameters) {
  using Flags = llvm::dxbc::DescriptorRangeFlags;
  for (llvm::mcdxbc::DescriptorTable &table : parameters.Tables)
    for (llvm::mcdxbc::DescriptorRange &range : table.Ranges)
      if (Flags(range.Flags) ==
          (range.RangeType == llvm::dxil::ResourceClass::UAV
               ? Flags::DataVolatile
               : Flags::DataStaticWhileSetAtExecute))
        range.Flags = 0;
}

/// Reads an attribute such as "8,8,1".
FailureOr<SmallVector<int32_t>> getNumbers(const llvm::Function &function,
                                           StringRef name, Location location) {
  SmallVector<int32_t> numbers;
  if (!function.hasFnAttribute(name))
    return numbers;
  for (StringRef part :
       llvm::split(function.getFnAttribute(name).getValueAsString(), ','))
    if (part.trim().getAsInteger(10, numbers.emplace_back()))
      return emitError(location)
             << "'" << name << "' must be a list of numbers";
  return numbers;
}

} // namespace

/// Returns null for a system value, which is no part of a signature.
FailureOr<StageVariableOp>
ModuleImporter::importStageVariable(llvm::GlobalVariable &global,
                                    Location location) {
  // Clang appends the index to a semantic, and LLVM ".1" to a name in use.
  std::string name = global.getName().split('.').first.str();
  auto [semantic, index] = splitSemantic(name);
  FailureOr<const Shape *> shape = getVariableShape(&global, location);
  if (failed(shape))
    return failure();

  if (std::optional<uint32_t> number =
          getDecoration(global, builtInDecoration)) {
    if (std::optional<SystemValue> value = findSystemValue(*number)) {
      globals[&global] = {nullptr, *shape, {}, value};
      return StageVariableOp();
    }
    const SemanticInfo *info = findBuiltIn(*number);
    if (!info && global.use_empty())
      return StageVariableOp();
    if (!info)
      return emitError(location)
             << "the SPIR-V built-in " << *number << " ('"
             << ir::getSourceName(global) << "') is not supported";
    semantic = info->name;
  }

  ir::DebugType element = stageElements.lookup(&global);
  shape = getRows(**shape, element, shapes);
  if (!*shape || (!element && holdsLongVector(global.getValueType())))
    return emitError(location) << "the rows of the matrix '" << name
                               << "' need debug info; compile the HLSL itself";
  const Shape &row =
      (*shape)->kind == Shape::Array ? *(*shape)->element : **shape;
  if (row.kind != Shape::Scalar && row.kind != Shape::Vector)
    return emitError(location)
           << "the semantic '" << semantic
           << "' is on an array of structs; give each member its own array";

  bool isInput = global.getAddressSpace() == ir::inputSpace;
  auto variable = StageVariableOp::create(
      builder, location, claimName((isInput ? "in.var." : "out.var.") + name),
      semantic, index, (*shape)->type,
      /*location=*/nullptr, /*interpolation=*/nullptr, element.isSigned());
  if (findScalarFlags(variable.getType(), element) == ScalarFlags::Bool)
    variable.setScalar(ScalarFlags::Bool);
  globals[&global] = {variable, *shape};
  return variable;
}

LogicalResult ModuleImporter::importSignature(llvm::Function &function,
                                              EntryPointOp entry) {
  // The only entry point also owns the variables that the optimiser left
  // unused.
  llvm::SmallPtrSet<llvm::Value *, 16> accessed;
  bool ownsAll = functions.size() == 1;
  if (!ownsAll)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (llvm::Use *pointer = ir::getAccessedPointer(instruction))
        accessed.insert(ir::decompose(*pointer, layout).root);

  for (unsigned space : {ir::inputSpace, ir::outputSpace}) {
    SmallVector<std::pair<StageVariableOp, std::optional<uint32_t>>> variables;
    bool hasOwnLocations = false;
    uint32_t nextLocation = 0;
    for (llvm::GlobalVariable &global : input.globals()) {
      if (global.getAddressSpace() != space ||
          (!ownsAll && !accessed.contains(&global)))
        continue;
      FailureOr<StageVariableOp> variable =
          importStageVariable(global, entry.getLoc());
      if (failed(variable))
        return failure();
      if (!*variable)
        continue;
      // Clang counts up by itself unless it has seen `vk::location`.
      std::optional<uint32_t> location =
          getDecoration(global, locationDecoration);
      variables.push_back({*variable, location});
      hasOwnLocations |= location && location != nextLocation;
      nextLocation += location ? variable->getNumRows() : 0;
    }

    SmallVector<Attribute> symbols;
    for (auto [variable, location] : variables) {
      if (hasOwnLocations)
        variable.setLocation(location);
      symbols.push_back(FlatSymbolRefAttr::get(variable));
    }
    if (!symbols.empty() && space == ir::inputSpace)
      entry.setInputsAttr(builder.getArrayAttr(symbols));
    else if (!symbols.empty())
      entry.setOutputsAttr(builder.getArrayAttr(symbols));
  }
  return success();
}

LogicalResult ModuleImporter::importRootSignature(llvm::Function &function,
                                                  EntryPointOp entry) {
  llvm::NamedMDNode *list = input.getNamedMetadata("dx.rootsignatures");
  if (!list)
    return success();
  for (llvm::MDNode *node : list->operands()) {
    std::optional<uint32_t> version = getNumber(node, 2);
    if (!version || llvm::mdconst::dyn_extract_or_null<llvm::Function>(
                        node->getOperand(0)) != &function)
      continue;
    auto *elements = dyn_cast_if_present<llvm::MDNode>(node->getOperand(1));
    if (!elements ||
        llvm::any_of(elements->operands(), [](const auto &element) {
          auto *parts = dyn_cast_if_present<llvm::MDNode>(element);
          return !parts || !parts->getNumOperands();
        }))
      return entry.emitError("the root signature is malformed");
    auto signature =
        llvm::hlsl::rootsig::MetadataParser(elements).ParseRootSignature(
            *version);
    if (!signature)
      return entry.emitError("the root signature is invalid: ")
             << llvm::toString(signature.takeError());
    dropDefaultFlags(signature->ParametersContainer);
    signature->NumStaticSamplers = signature->StaticSamplers.size();
    entry.setRootSignature(
        ArrayRef<int32_t>(encodeRootSignature(std::move(*signature))));
  }
  return success();
}

LogicalResult ModuleImporter::importEntryPoint(llvm::Function &function) {
  func::FuncOp imported = importedFunctions[&function];
  Location location = imported.getLoc();
  StringRef stageName =
      function.getFnAttribute("hlsl.shader").getValueAsString();
  std::optional<Stage> stage = symbolizeStage(stageName);
  if (!stage)
    return emitError(location)
           << "'" << stageName << "' shaders are not supported";
  auto entry =
      EntryPointOp::create(builder, location, *stage, imported.getSymName());

  FailureOr<SmallVector<int32_t>> threads =
      getNumbers(function, "hlsl.numthreads", location);
  FailureOr<SmallVector<int32_t>> waveSize =
      getNumbers(function, "hlsl.wavesize", location);
  if (failed(threads) || failed(waveSize))
    return failure();
  if (!threads->empty())
    entry.setThreads(ArrayRef(*threads));
  if (waveSize->size() == 3 && (*waveSize)[1] == 0)
    waveSize->truncate(1);
  if (!waveSize->empty())
    entry.setWaveSize(ArrayRef(*waveSize));
  entry.setMaximalReconvergence(
      function.getFnAttribute("enable-maximal-reconvergence")
          .getValueAsString() == "true");
  return success(succeeded(importSignature(function, entry)) &&
                 succeeded(importRootSignature(function, entry)));
}

} // namespace mlir::hlslres::importer
