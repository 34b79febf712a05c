// What Direct3D demands of each stage as a whole.

#include "StageRules.h"

#include "mlir/IR/Dominance.h"

namespace mlir::hlslres::to_dxil {

using dxil::ShaderKind;
using dxil::SignatureKind;
using Element = dxil::SignatureElementAttr;
using Kind = dxil::SemanticKind;

namespace {

/// Runs checks on an entry point until the first of them fails.
class Rules {
public:
  explicit Rules(dxil::EntryPointOp entry)
      : entry(entry), state(entry.getStateOrEmpty()) {}
  LogicalResult run();

private:
  void require(bool holds, const Twine &fault) {
    if (!holds && std::exchange(passed, false))
      emitError(entry.getLoc(), fault);
  }
  void limit(uint64_t found, uint64_t least, uint64_t most, const Twine &what) {
    require(found >= least && found <= most,
            "Direct3D allows " +
                (least ? Twine(least) + " to " : Twine("at most ")) +
                Twine(most) + " " + what + ", not " + Twine(found));
  }
  uint64_t countScalars(SignatureKind kind);
  uint64_t countRegisters(SignatureKind kind);

  void checkCompute();
  void checkPixel();
  void checkGeometry();
  void checkFactors();
  void checkHull();
  void checkMeshGroup();
  void checkMesh();

  dxil::EntryPointOp entry;
  StageStateAttr state;
  bool passed = true;
};

} // namespace

uint64_t Rules::countScalars(SignatureKind kind) {
  uint64_t count = 0;
  for (Element element : entry.getSignature(kind))
    count += element.getRows() * element.getColumns();
  return count;
}

uint64_t Rules::countRegisters(SignatureKind kind) {
  uint64_t count = 0;
  for (Element element : entry.getSignature(kind))
    if (element.getStartRow() >= 0)
      count =
          std::max<uint64_t>(count, element.getStartRow() + element.getRows());
  return count;
}

void Rules::checkCompute() {
  ArrayRef<int32_t> threads = *entry.getThreads();
  require(threads[0] <= 1024 && threads[1] <= 1024 && threads[2] <= 64 &&
              int64_t(threads[0]) * threads[1] * threads[2] <= 1024,
          "a thread group has at most 1024 threads in Direct3D, and at most 64 "
          "along z");
}

void Rules::checkPixel() {
  auto isConservativeDepth = [](Element output) {
    return output.getKind() == Kind::DepthGreaterEqual ||
           output.getKind() == Kind::DepthLessEqual;
  };
  auto isPixelCentre = [](Element input) {
    return input.getKind() == Kind::Position &&
           input.getInterpolation() !=
               dxil::InterpolationMode::LinearNoperspectiveCentroid;
  };
  SmallVector<Element> inputs = entry.getSignature(SignatureKind::Input);
  require(
      llvm::none_of(entry.getSignature(SignatureKind::Output),
                    isConservativeDepth) ||
          llvm::none_of(inputs, isPixelCentre) ||
          llvm::any_of(inputs, dxil::runsPerSample),
      "a shader that writes SV_DepthGreaterEqual or SV_DepthLessEqual needs "
      "'centroid' or 'sample' on its SV_Position");
}

void Rules::checkGeometry() {
  limit(state.getInputVertices(), 0, 32, "control points");
  require(state.getNumInputVertices() != 0 &&
              state.getInput() <= Primitive::TriangleAdjacent &&
              state.getOutput() != Primitive::None &&
              state.getOutput() <= Primitive::Triangle,
          "a geometry shader needs an input primitive, and gives points, lines "
          "or triangles");
  limit(state.getOutputVertices(), 0, 1024, "vertices from a geometry shader");
  limit(state.getInstances(), 0, 32, "instances of a geometry shader");
  limit(state.getOutputVertices() * countScalars(SignatureKind::Output), 0,
        1024, "scalars in all the vertices from a geometry shader");
  require(state.getOutput() == Primitive::Point ||
              llvm::all_of(entry.getSignature(SignatureKind::Output),
                           [](Element output) { return !output.getStream(); }),
          "a geometry shader with several streams can only give points");
}

void Rules::checkFactors() {
  Primitive domain = state.getInput();
  require(domain == Primitive::Line || domain == Primitive::Triangle ||
              domain == Primitive::Quad,
          "the domain of a patch is a line, a triangle or a quad");
  limit(state.getInputVertices(), 0, 32, "control points");
  unsigned edges = domain == Primitive::Line       ? 2
                   : domain == Primitive::Triangle ? 3
                                                   : 4;
  SmallVector<Element> patch = entry.getSignature(SignatureKind::Patch);
  for (auto [kind, count] : {std::pair(Kind::TessFactor, edges),
                             {Kind::InsideTessFactor, edges - 2}}) {
    unsigned rows = 0;
    for (Element element : patch)
      if (element.getKind() == kind) {
        rows = element.getRows();
        require(element.getRowIndex(0) == 0,
                "the semantic of tessellation factors takes no index");
      }
    require(rows == count || (!rows && entry.getStage() == ShaderKind::Domain),
            "this domain has " + Twine(count) + " of " +
                (kind == Kind::TessFactor ? "SV_TessFactor"
                                          : "SV_InsideTessFactor") +
                ", not " + Twine(rows));
  }
}

void Rules::checkHull() {
  checkFactors();
  require(state.getPatchFunction() &&
              state.getPartitioning() != Partitioning::None,
          "a hull shader needs a patch function and a partitioning");
  limit(state.getOutputVertices(), 1, 32, "control points");
  limit(state.getOutputVertices() * countScalars(SignatureKind::Output), 0,
        3968, "scalars in all the control points from a hull shader");
  Primitive output = state.getOutput();
  require(output == Primitive::Point ||
              (state.getInput() == Primitive::Line
                   ? output == Primitive::Line
                   : output == Primitive::TriangleClockwise ||
                         output == Primitive::TriangleCounterclockwise),
          "isolines become points or lines, and other domains points or "
          "triangles with a winding");
  FloatAttr factor = state.getMaxTessFactor();
  require(!factor || (factor.getValueAsDouble() >= 1 &&
                      factor.getValueAsDouble() <= 64),
          "the greatest tessellation factor lies between 1 and 64");
}

void Rules::checkMeshGroup() {
  uint64_t threads = 1;
  for (uint64_t count : entry.getThreadsAttr().asArrayRef())
    threads = llvm::SaturatingMultiply(threads, count);
  limit(threads, 1, 128, "threads in a mesh or amplification shader's group");
  limit(entry.getPayloadBytes().value_or(0), 0, 16384,
        "bytes of a mesh's payload");
}

void Rules::checkMesh() {
  checkMeshGroup();
  require(state.getOutput() == Primitive::Line ||
              state.getOutput() == Primitive::Triangle,
          "in Direct3D a mesh has lines or triangles");
  limit(state.getOutputVertices(), 0, 256, "vertices in a mesh");
  limit(state.getOutputPrimitives(), 0, 256, "primitives in a mesh");
  limit(countRegisters(SignatureKind::Output) +
            countRegisters(SignatureKind::Patch),
        0, 32, "registers for a mesh's vertices and primitives together");
  uint64_t bytes = 4 * (countScalars(SignatureKind::Output) *
                            llvm::alignTo(state.getOutputVertices(), 32) +
                        countScalars(SignatureKind::Patch) *
                            llvm::alignTo(state.getOutputPrimitives(), 32));
  limit(bytes, 0, 32768, "bytes of a mesh's outputs");
  limit(bytes + entry.getPayloadBytes().value_or(0), 0, 48128,
        "bytes of a mesh's outputs and payload together");
}

LogicalResult Rules::run() {
  switch (entry.getStage()) {
  case ShaderKind::Compute:
    checkCompute();
    break;
  case ShaderKind::Pixel:
    checkPixel();
    break;
  case ShaderKind::Geometry:
    checkGeometry();
    break;
  case ShaderKind::Hull:
    checkHull();
    break;
  case ShaderKind::Domain:
    checkFactors();
    break;
  case ShaderKind::Mesh:
    checkMesh();
    break;
  case ShaderKind::Amplification:
    checkMeshGroup();
    break;
  default:
    break;
  }
  return success(passed);
}

LogicalResult verifyStageLimits(dxil::EntryPointOp entry) {
  return Rules(entry).run();
}

LogicalResult verifyMeshCalls(dxil::EntryPointOp entry,
                              FunctionOpInterface function) {
  bool isMesh = entry.getStage() == ShaderKind::Mesh;
  if (!isMesh && entry.getStage() != ShaderKind::Amplification)
    return success();
  SmallVector<Operation *> calls, stores;
  function.walk([&](Operation *op) {
    if (isa<dxil::SetMeshCountsOp, dxil::DispatchMeshOp>(op))
      calls.push_back(op);
    else if (isa<dxil::StoreVertexOutputOp, dxil::StorePrimitiveOutputOp,
                 dxil::EmitIndicesOp>(op))
      stores.push_back(op);
  });
  StringRef name = isMesh ? "'SetMeshOutputCounts'" : "'DispatchMesh'";
  if (calls.size() > 1)
    return emitError(calls[1]->getLoc())
           << "Direct3D allows only one call of " << name;
  if (!isMesh &&
      (calls.empty() || !PostDominanceInfo().postDominates(calls[0]->getBlock(),
                                                           &function.front())))
    return emitError(calls.empty() ? entry.getLoc() : calls[0]->getLoc())
           << "every path through an amplification shader must call " << name;
  DominanceInfo dominance;
  for (Operation *store : stores)
    if (calls.empty() || !dominance.dominates(calls[0], store))
      return emitError(store->getLoc())
             << "every path to this output must call " << name << " first";
  return success();
}

} // namespace mlir::hlslres::to_dxil
