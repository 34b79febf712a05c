// What geometry, mesh and amplification shaders hand to the pipeline.

#include "Access.h"
#include "Slots.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetOperations.h"

namespace mlir::hlslres::spirv_lowering {

using spirv::BuiltIn;

template <typename Op, typename OfOneStream, typename OfSeveral>
static LogicalResult lowerStreamOp(Lowering &l, Op op) {
  bool hasSeveral = llvm::any_of(l.getEntry().signature, [](const auto &entry) {
    return entry.second.stream != 0;
  });
  if (hasSeveral || op.getStream() != 0)
    l.emit<OfSeveral>(Type(), l.word(op.getStream()));
  else
    l.emit<OfOneStream>(Type(), {});
  return l.erase();
}

static LogicalResult lowerSetCounts(Lowering &l, MeshSetCountsOp op) {
  StageStateAttr state = l.getEntry().state;
  auto exceeds = [](Value count, uint32_t most) {
    APInt known;
    return matchPattern(count, m_ConstantInt(&known)) &&
           known.ugt(std::max(most, 1U));
  };
  if (state && (exceeds(op.getVertices(), state.getOutputVertices()) ||
                exceeds(op.getPrimitives(), state.getOutputPrimitives())))
    return l.refuse(
        "it counts more vertices or primitives than the mesh declares");
  // The stock operation takes no signless integers.
  constexpr uint32_t opSetMeshOutputs = 5295;
  l.instruction(opSetMeshOutputs, Type(), l.operands);
  return l.erase();
}

static LogicalResult lowerStoreIndices(Lowering &l, MeshStoreIndicesOp op) {
  EntryState &entry = l.getEntry();
  Value indices = l.get(op.getIndices());
  unsigned corners = getNumLanes(indices.getType());
  if (corners != unsigned(entry.state.getOutput()) || corners > 3)
    return l.refuse("the mesh's primitives have another number of vertices");
  constexpr BuiltIn builtIns[] = {BuiltIn::PrimitivePointIndicesEXT,
                                  BuiltIn::PrimitiveLineIndicesEXT,
                                  BuiltIn::PrimitiveTriangleIndicesEXT};
  StageSlot slot{l.location,        Semantic::User,    "",
                 /*isInput=*/false, indices.getType(), builtIns[corners - 1]};
  slot.instances = std::max(entry.state.getOutputPrimitives(), 1U);
  l.store(pointInto(l, pointAtSlot(l, entry, slot), l.get(op.getPrimitive())),
          indices);
  return l.erase();
}

static void waitForGroup(Lowering &l) {
  spirv::ControlBarrierOp::create(
      l.builder, l.location, spirv::Scope::Workgroup, spirv::Scope::Workgroup,
      spirv::MemorySemantics::AcquireRelease |
          spirv::MemorySemantics::WorkgroupMemory);
}

static LogicalResult lowerDispatch(Lowering &l, MeshDispatchOp op) {
  Value payload = l.get(op.getPayload());
  if (op.getPayload().getType().getSpace() != MemorySpace::MeshPayload) {
    Value own = std::exchange(
        payload, l.pointAtOwn("payload", getPointee(payload),
                              spirv::StorageClass::TaskPayloadWorkgroupEXT));
    waitForGroup(l);
    // The first thread's is the one that counts.
    Value thread =
        loadBuiltIn(l, BuiltIn::LocalInvocationIndex, l.builder.getI32Type());
    l.when(l.test<spirv::IEqualOp>({thread, l.word(0)}),
           [&] { l.store(payload, l.load(own)); });
  }
  waitForGroup(l);
  l.emit<spirv_ext::EmitMeshTasksOp>(
      Type(), {l.operands[0], l.operands[1], l.operands[2], payload});
  return l.erase();
}

static LogicalResult lowerIncoming(Lowering &l, IncomingOp op) {
  EntryState &entry = l.getEntry();
  if (failed(op.verifyAgainst(entry.stage, entry.state)))
    return l.refuse("the entry point is not passed it");
  auto type = cast<spirv::PointerType>(l.resultType);
  return l.replace(l.pointAtOwn(stringifyEnum(op.getType().getSpace()),
                                type.getPointeeType(), type.getStorageClass()));
}

void sharePayloads(ModuleState &state) {
  if (llvm::none_of(state.entries, [](const EntryState &entry) {
        return entry.stage == Stage::Amplification;
      }))
    return;
  DenseSet<StringAttr> payloads, usedElsewhere;
  SmallVector<AddressOfOp> addresses;
  state.module.walk([&](AddressOfOp address) {
    if (address.getType().getSpace() != MemorySpace::Groupshared)
      return;
    addresses.push_back(address);
    if (llvm::any_of(address->getUsers(), llvm::IsaPred<MeshDispatchOp>))
      payloads.insert(address.getGlobalAttr().getAttr());
    if (state.getEntry(address).stage != Stage::Amplification)
      usedElsewhere.insert(address.getGlobalAttr().getAttr());
  });
  llvm::set_subtract(payloads, usedElsewhere);
  for (AddressOfOp address : addresses)
    if (payloads.contains(address.getGlobalAttr().getAttr()))
      address.getResult().setType(
          RefType::get(address.getContext(), address.getType().getPointeeType(),
                       MemorySpace::MeshPayload));
  for (GlobalOp global : state.module.getOps<GlobalOp>())
    if (payloads.contains(global.getSymNameAttr()))
      global.setSpace(MemorySpace::MeshPayload);
}

void addPrimitivePatterns(PatternTable &table) {
  table.setLabel("spirv-primitive");
  table.add(lowerStreamOp<StreamEmitOp, spirv::EmitVertexOp,
                          spirv_ext::EmitStreamVertexOp>);
  table.add(lowerStreamOp<StreamCutOp, spirv::EndPrimitiveOp,
                          spirv_ext::EndStreamPrimitiveOp>);
  table.add(lowerSetCounts);
  table.add(lowerStoreIndices);
  table.add(lowerDispatch);
  table.add(lowerIncoming);
}

} // namespace mlir::hlslres::spirv_lowering
