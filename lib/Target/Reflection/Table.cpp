// Prints a summary as aligned text.

#include "Summary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::reflection;
using llvm::formatv;
using llvm::utostr;
using Row = SmallVector<std::string>;

/// Leaves out columns that have only a heading, and tables without rows.
static void printRows(raw_ostream &os, const Row &heading, ArrayRef<Row> rows) {
  if (rows.empty())
    return;
  SmallVector<size_t> widths(heading.size());
  for (const Row &row : rows)
    for (auto [column, cell] : llvm::enumerate(row))
      if (!cell.empty())
        widths[column] =
            std::max({widths[column], cell.size(), heading[column].size()});
  auto printRow = [&](const Row &row) {
    std::string line;
    for (auto [cell, width] : llvm::zip(row, widths))
      if (width)
        line += cell + std::string(width + 2 - cell.size(), ' ');
    os << StringRef(line).rtrim() << '\n';
  };
  os << '\n';
  printRow(heading);
  llvm::for_each(rows, printRow);
}

static std::string describe(const Stages &stages) {
  return llvm::join(llvm::map_range(stages, stringifyStage), ",");
}

static std::string describe(Location loc) {
  auto place = loc->findInstanceOf<FileLineColLoc>();
  return place ? place.getFilename().str() + ":" + utostr(place.getLine()) : "";
}

static std::string describeRegister(ResourceOp op) {
  if (!op || !op.getD3d12())
    return op && op.isHeap() ? "heap" : "";
  return formatv("{0}{1}, space{2}",
                 stringifyResourceClass(op.getType().getResourceClass()),
                 *op.getD3d12()->getNumber(), *op.getD3d12()->getSpace());
}

static std::string describeBinding(const BoundResource &resource) {
  ResourceOp op = resource.op;
  if (!op || !op.getVulkan())
    return !op                                             ? ""
           : op.getType().has(ResourceFlags::ShaderRecord) ? "shader record"
                                                           : "push constants";
  std::string text =
      formatv("set {0}, binding {1}", *op.getVulkan()->getSpace(),
              *op.getVulkan()->getNumber());
  if (resource.counter)
    text += ", counter " + utostr(*resource.counter.getNumber());
  return text;
}

static void printEntryPoint(raw_ostream &os, const EntryPoint &entryPoint) {
  EntryPointOp op = entryPoint.op;
  const ReflectedShader &shader = *entryPoint.shader;
  os << stringifyStage(op.getStage()) << " shader '" << op.getFunction() << "'";
  if (std::optional<ArrayRef<int32_t>> threads = op.getThreads())
    llvm::interleave(*threads, os << ", threads ", " x ");
  os << '\n';
  if (shader.d3d12)
    os << formatv("Shader flags: {0:x} {1}\n", shader.shaderFlags,
                  shader.shaderFlagNames.empty()
                      ? "none"
                      : llvm::join(shader.shaderFlagNames, " "));
  if (!shader.extensions.empty())
    os << "SPIR-V extensions: " << llvm::join(shader.extensions, " ") << '\n';

  std::vector<Row> rows;
  for (bool isInput : {true, false})
    for (auto [variable, location, isUsed] :
         isInput ? entryPoint.inputs : entryPoint.outputs)
      rows.push_back(
          {variable.getSemanticName().str() +
               utostr(variable.getSemanticIndex()),
           std::string(isInput ? "in" : "out") + (isUsed ? "" : ", unused"),
           getTypeName(variable.getType(), variable.getScalarFlags()),
           location ? utostr(*location) : ""});
  printRows(os, {"Semantic", "Direction", "Type", "Location"}, rows);

  rows.clear();
  for (const auto *uses : {&shader.capabilities, &shader.otherFeatures})
    for (const ReflectedShader::Capability &capability : *uses)
      rows.push_back({capability.name, capability.vulkanFeature,
                      describe(capability.location)});
  printRows(os, {"Capability", "Vulkan feature", "Needed at"}, rows);
}

static void printResources(raw_ostream &os, ArrayRef<Resource> resources) {
  std::vector<Row> rows;
  for (const Resource &resource : resources) {
    ResourceOp op = resource.getOp();
    std::string name = resource.getName().str(), kind = getKindName(op);
    if (op.isArray())
      name += "[" + (op.getRange() ? utostr(op.getRange()) : "") + "]";
    if (op.getType().getElementType() && !isa<ConstantBufferType>(op.getType()))
      kind += "<" + getElementTypeName(op) + ">";
    rows.push_back(
        {name, kind, getAccessName(resource.access).str(),
         getCounterUseName(resource.access).str(),
         resource.isNonUniform ? "non-uniform" : "", describe(resource.stages),
         describeRegister(resource.d3d12.op), describeBinding(resource.vulkan),
         resource.vulkan.imageFormat.str()});
  }
  printRows(os,
            {"Resource", "Kind", "Access", "Counter", "Index", "Stages",
             "D3D12", "Vulkan", "Format"},
            rows);
}

static std::string describeBytes(const BoundResource &resource) {
  if (!resource.op)
    return "";
  bool isConstant = isa<ConstantBufferType>(ResourceOp(resource.op).getType());
  return (isConstant ? "size " : "stride ") + utostr(resource.bytes);
}

static std::string describeMember(const BoundResource &resource, size_t index) {
  if (index >= resource.members.size())
    return "";
  const MemberLayout &member = resource.members[index];
  std::string text = "at " + utostr(member.offset);
  if (member.arrayStride)
    text += ", stride " + utostr(member.arrayStride);
  if (member.matrixStride)
    text += ", matrix stride " + utostr(member.matrixStride);
  return text;
}

static void printMembers(raw_ostream &os, ArrayRef<Resource> resources) {
  std::vector<Row> rows;
  for (const Resource &resource : resources) {
    const BoundResource &either =
        resource.d3d12.op ? resource.d3d12 : resource.vulkan;
    if (!either.bytes)
      continue;
    rows.push_back({resource.getName().str(), "", describeBytes(resource.d3d12),
                    describeBytes(resource.vulkan)});
    for (auto [index, member] : llvm::enumerate(either.members))
      rows.push_back(
          {std::string(2 * member.depth + 2, ' ') + member.name.str(),
           getTypeName(member.type, member.scalar),
           describeMember(resource.d3d12, index),
           describeMember(resource.vulkan, index)});
  }
  printRows(os, {"Bytes", "Type", "D3D12", "Vulkan"}, rows);
}

void reflection::printTable(const Summary &summary, raw_ostream &os) {
  llvm::interleave(
      summary.entryPoints, os,
      [&](const EntryPoint &entryPoint) { printEntryPoint(os, entryPoint); },
      "\n");
  printResources(os, summary.resources);
  printMembers(os, summary.resources);
  if (!summary.rootSignature.empty())
    os << "\nRoot signature: " << summary.rootSignature << '\n';
}
