// Reads only the needed lanes of a structured buffer's vectors, inside loops.

#include "NeededLanes.h"
#include "Optimize.h"

namespace mlir::hlslres {
#define GEN_PASS_DEF_NARROWLOADSPASS
#include "HLSLRes/Transforms/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static bool mayNarrow(BufferLoadOp load) {
  return isa<StructuredBufferType>(load.getRoot().getType()) &&
         !load.getIsVolatile() && NeededLanes::countLanes(load) > 1;
}

static SmallVector<BufferLoadOp> findLoadsInLoops(const FlowGraph &graph) {
  SmallVector<BufferLoadOp> loads;
  SmallVector<unsigned> ranks = graph.getRanks();
  for (auto [block, rank] : llvm::zip_equal(graph.getBlocks(), ranks))
    if (graph.isLoopHeader(rank))
      llvm::copy_if(block->getOps<BufferLoadOp>(), std::back_inserter(loads),
                    mayNarrow);
  return loads;
}

/// The other lanes become zero, which keeps what is computed from them defined.
static void narrow(BufferLoadOp load, NeededLanes::Mask needed) {
  ImplicitLocOpBuilder b(load.getLoc(), load);
  Type scalar = getElementTypeOrSelf(load.getType());
  SmallVector<OpFoldResult> path = cast<PathOpInterface>(*load).getPath();
  path.emplace_back();
  SmallVector<Value, 4> lanes;
  for (unsigned lane : llvm::seq(NeededLanes::countLanes(load))) {
    path.back() = b.getIndexAttr(lane);
    if (needed >> lane & 1)
      lanes.push_back(BufferLoadOp::create(b, scalar, load.getRoot(), path));
    else
      lanes.push_back(arith::ConstantOp::create(b, b.getZeroAttr(scalar)));
  }
  load->replaceAllUsesWith(
      vector::FromElementsOp::create(b, load.getType(), lanes));
  load.erase();
}

static void narrowLoads(Region &body) {
  if (body.hasOneBlock())
    return;
  FlowGraph graph = FlowGraph::prune(body);
  SmallVector<BufferLoadOp> loads = findLoadsInLoops(graph);
  if (loads.empty())
    return;
  NeededLanes lanes(graph.getBlocks());
  for (BufferLoadOp load : loads)
    if (NeededLanes::Mask needed = lanes.getMask(load);
        unsigned(llvm::popcount(needed)) < NeededLanes::countLanes(load))
      narrow(load, needed);
}

namespace {

struct NarrowLoads : hlslres::impl::NarrowLoadsPassBase<NarrowLoads> {
  void runOnOperation() override {
    for (FunctionOpInterface function : getDefinitions(getOperation()))
      narrowLoads(function.getFunctionBody());
  }
};

} // namespace
