// Local, static and groupshared variables, and barriers.

#include "Access.h"

namespace mlir::hlslres::spirv_lowering {

/// The depth is that of a type that has been converted, so it is bounded.
static Attribute convertInitialValue(Attribute value) {
  if (isa<ZeroAttr>(value))
    return UnitAttr::get(value.getContext());
  auto list = dyn_cast<ArrayAttr>(value);
  if (!list)
    return value;
  return ArrayAttr::get(value.getContext(),
                        llvm::map_to_vector(list, convertInitialValue));
}

static LogicalResult lowerGlobal(Lowering &l, GlobalOp op) {
  Type type = l.converter.convertType(op.getRefType());
  if (!type)
    return l.refuse("SPIR-V cannot express its type");
  auto variable = l.declare(op.getSymNameAttr(), op.getSymName(), type);
  if (Attribute value = op.getInitialValueAttr())
    variable->setDiscardableAttr(spirv_ext::initialValueAttrName,
                                 convertInitialValue(value));
  return l.erase();
}

static LogicalResult lowerAddressOf(Lowering &l, AddressOfOp op) {
  return l.replace(l.addressOf(op.getGlobalAttr().getAttr(), l.resultType));
}

static Value emitVariable(Lowering &l) {
  return l.variable(cast<spirv::PointerType>(l.resultType).getPointeeType());
}

static bool isHandleWithoutPlace(Type type) {
  return isa<ResourceType>(type) && !canStoreHandle(type);
}

static LogicalResult lowerLoad(Lowering &l, LoadOp op) {
  if (!isHandleWithoutPlace(op.getType()))
    return l.replace(l.load(pointAtPath(l, op), op.getIsVolatile()));
  if (op->use_empty())
    return l.erase();
  return l.refuse(
      "on Vulkan a variable can hold only a structured or raw buffer");
}

static LogicalResult lowerStore(Lowering &l, StoreOp op) {
  // Every load of such a handle is refused, so nothing misses the store.
  if (!isHandleWithoutPlace(op.getValue().getType()))
    l.store(pointAtPath(l, op), l.get(op.getValue()), op.getIsVolatile());
  return l.erase();
}

static LogicalResult lowerAtomic(Lowering &l, AtomicOp op) {
  return replaceByAtomic(l, op.getKind(), pointAtPath(l, op), op.getValue(),
                         op.getCompare());
}

static LogicalResult lowerBarrier(Lowering &l, BarrierOp op) {
  using spirv::MemorySemantics;
  auto has = [&](BarrierFlags flag) {
    return bitEnumContainsAny(op.getFlags(), flag);
  };
  MemorySemantics semantics = MemorySemantics::AcquireRelease;
  spirv::Scope scope = spirv::Scope::Workgroup;
  if (has(BarrierFlags::GroupMemory))
    semantics = semantics | MemorySemantics::WorkgroupMemory;
  if (has(BarrierFlags::DeviceMemory | BarrierFlags::DeviceMemoryInGroup))
    semantics = semantics | MemorySemantics::UniformMemory |
                MemorySemantics::ImageMemory;
  if (has(BarrierFlags::DeviceMemory))
    scope = spirv::Scope::Device;
  if (has(BarrierFlags::GroupSync))
    spirv::ControlBarrierOp::create(l.builder, l.location,
                                    spirv::Scope::Workgroup, scope, semantics);
  else
    spirv::MemoryBarrierOp::create(l.builder, l.location, scope, semantics);
  return l.erase();
}

static LogicalResult lowerDebugValue(Lowering &l, DebugValueOp op) {
  spirv_ext::DebugValueOp::create(l.builder, l.location, l.get(op.getValue()),
                                  op.getVariable(), op.getPathAttr());
  return l.erase();
}

void addMemoryPatterns(PatternTable &table) {
  table.setLabel("spirv-memory");
  table.add(lowerGlobal);
  table.add(lowerAddressOf);
  table.addValue<VariableOp>(emitVariable);
  table.add(lowerLoad);
  table.add(lowerStore);
  table.add(lowerAtomic);
  table.add(lowerBarrier);
  table.add(lowerDebugValue);
}

} // namespace mlir::hlslres::spirv_lowering
