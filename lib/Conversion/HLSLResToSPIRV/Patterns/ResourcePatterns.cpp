// Resources become variables, and handles pointers to them.

#include "Access.h"
#include "Analysis/Names.h"
#include "SourceDecorations.h"

namespace mlir::hlslres::spirv_lowering {

/// The pointer to a whole array of what `element` points to.
static Type getVariableType(Type element, uint32_t range) {
  if (range == 1)
    return element;
  auto pointer = cast<spirv::PointerType>(element);
  Type pointee = pointer.getPointeeType();
  Type array = range == ResourceOp::unbounded
                   ? Type(spirv::RuntimeArrayType::get(pointee))
                   : spirv::ArrayType::get(pointee, range);
  return spirv::PointerType::get(array, pointer.getStorageClass());
}

static void bind(spirv::GlobalVariableOp variable, BindingAttr binding,
                 uint32_t element = 0) {
  variable.setDescriptorSet(*binding.getSpace());
  variable.setBinding(*binding.getNumber() + element);
}

/// A driver takes two variables for two memories, unless it is told.
static bool isAliased(ArrayRef<ResourceType> sharers) {
  return sharers.size() > 1 && llvm::any_of(sharers, [](ResourceType type) {
           return type.has(ResourceFlags::Writable);
         });
}

static LogicalResult lowerResource(Lowering &l, ResourceOp op) {
  if (op.getUnused())
    return l.erase();
  auto type = cast<ResourceType>(op.getType());
  Type pointer = l.converter.convertType(type);
  if (!pointer)
    return l.refuse("SPIR-V cannot express its type");
  BindingAttr binding = op.getVulkanAttr();
  if (!binding && takesVulkanBinding(type))
    return l.refuse("'" + op.getDisplayName() + "' has no Vulkan binding");
  ResourceVariables variables = l.state.resources.lookup(op.getSymNameAttr());
  if (variables.isFlattened &&
      op.getRange() - 1 > UINT32_MAX - *binding.getNumber())
    return l.refuse("the bindings of its elements do not fit 32 bits");

  // A decoration of the buffer can name only what stands before it.
  if (variables.counter) {
    Type counter = l.state.types.getCounter(op.getContext());
    bind(l.declare(variables.counter,
                   ("counter.var." + getUnqualifiedName(op)).str(),
                   getVariableType(counter, op.getRange())),
         op.getVulkanCounterAttr());
  }

  auto declare = [&](StringAttr symbol, const Twine &name, uint32_t range,
                     uint32_t element) {
    spirv::GlobalVariableOp variable =
        l.declare(symbol, name.str(), getVariableType(pointer, range));
    if (binding)
      bind(variable, binding, element);
    if (type.has(ResourceFlags::Coherent | ResourceFlags::RasterizerOrdered))
      variable->setDiscardableAttr("coherent", l.builder.getUnitAttr());
    if (binding && !isa<SamplerType>(type) &&
        isAliased(l.state.sharers[binding]))
      variable->setDiscardableAttr("aliased", l.builder.getUnitAttr());
    if (std::optional<uint32_t> attachment = op.getAttachment())
      variable->setDiscardableAttr(
          "input_attachment_index",
          l.builder.getI32IntegerAttr(*attachment + element));
    if (type.has(ResourceFlags::TextureBuffer))
      variable->setDiscardableAttr("non_writable", l.builder.getUnitAttr());
    decorateWithSource(l, variable, op, variables.counter);
  };
  if (!variables.isFlattened)
    declare(op.getSymNameAttr(), getUnqualifiedName(op), op.getRange(), 0);
  else if (variables.elements.empty())
    variables.elements[0] = op.getSymNameAttr();
  for (auto [element, symbol] : variables.elements)
    declare(symbol, getUnqualifiedName(op) + "[" + Twine(element) + "]", 1,
            element);
  return l.erase();
}

static LogicalResult lowerHandle(Lowering &l, HandleFromBindingOp op) {
  StringAttr symbol = op.getResourceAttr().getAttr();
  Value index = l.get(op.getIndex());
  std::optional<uint64_t> constant;
  if (index)
    constant = getConstantBits(index);

  auto found = l.state.resources.find(symbol);
  bool hasVariables = found != l.state.resources.end();
  Value handle;
  if (hasVariables && found->second.isFlattened) {
    if (!constant || !found->second.elements.count(*constant))
      return l.refuse("a flattened array needs a constant index in its range");
    handle = l.addressOf(found->second.elements[*constant], l.resultType);
  } else {
    handle = l.addressOf(symbol, getVariableType(l.resultType, op.getRange()));
    if (index)
      handle = setNonUniform(pointInto(l, handle, index),
                             op.getNonUniform() && !constant);
  }
  if (hasVariables && found->second.counter) {
    Type counter = l.state.types.getCounter(op.getContext());
    Value pointer = l.addressOf(found->second.counter,
                                getVariableType(counter, op.getRange()));
    if (index)
      pointer =
          setNonUniform(pointInto(l, pointer, index), isNonUniform(handle));
    l.state.counters[handle] = pointer;
  }
  return l.replace(handle);
}

static LogicalResult lowerUpdateCounter(Lowering &l, BufferUpdateCounterOp op) {
  Value counter = l.state.counters.lookup(l.operands[0]);
  if (!counter)
    return l.refuse("the counter has no Vulkan binding");
  bool isUp = op.getDirection() == CounterDirection::Increment;
  Value step = l.word(isUp ? 1 : -1);
  Value before =
      emitAtomic(l, AtomicKind::Add, pointInto(l, counter, l.word(0)), step);
  return l.replace(isUp ? before : l.apply<spirv::IAddOp>({before, step}));
}

void addResourcePatterns(PatternTable &table) {
  table.setLabel("spirv-resource");
  table.add(lowerResource);
  table.add(lowerHandle);
  table.add(lowerUpdateCounter);
}

} // namespace mlir::hlslres::spirv_lowering
