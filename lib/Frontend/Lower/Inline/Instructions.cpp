// Lowers the calls that stand for an instruction or a type of SPIR-V.

#include "Frontend/Lower/Lowering.h"

#include "Frontend/Builtins/Objects.h"

namespace mlir::hlslres::frontend {

namespace {
enum Opcode : int32_t {
  OpTypeMatrix = 24,
  OpTypePointer = 32,
  OpImageTexelPointer = 60,
  OpLoad = 61,
  OpStore = 62,
  OpCompositeConstruct = 80,
  OpCompositeExtract = 81,
  OpCooperativeMatrixLengthKHR = 4460,
};
} // namespace

/// Gathers the operands of one instruction.
class Lowering::Instruction {
public:
  explicit Instruction(Lowering &lowering)
      : lowering(lowering), b(lowering.b) {}

  void addArgument(const Variable &parameter, const Expr &argument);
  Place emit(const Expr &call, const SourceAttribute &written);

private:
  /// With `byPointer`, a handle or a query passes the variable that holds it.
  Instruction &add(Value value, bool byPointer = false) {
    values.push_back(value);
    layout.push_back(byPointer ? Attribute(b.getArrayAttr(b.getUnitAttr()))
                               : b.getUnitAttr());
    return *this;
  }
  Instruction &addWord(int32_t word) {
    layout.push_back(b.getI32IntegerAttr(word));
    return *this;
  }
  SPIRVInstructionOp create(int32_t opcode, Type result, StringAttr set = {}) {
    return SPIRVInstructionOp::create(b, result, opcode, set,
                                      b.getArrayAttr(layout), values);
  }
  Instruction another() { return Instruction(lowering); }

  Type getType(TypePtr type, Position at);
  void addValue(const Place &place, Position at);
  void addReference(const Variable &parameter, Place place);
  Value pointAtTexel(const Place &texel);
  Place keep(Value result, TypePtr type);

  Lowering &lowering;
  ValueBuilder &b;
  SmallVector<Attribute> layout;
  SmallVector<Value> values;
  /// The stand-ins in another storage class, and what each stands for.
  SmallVector<std::pair<Place, Place>, 0> copiedOut;
};

static SmallVector<int32_t, 4> getLiteralWords(const Expr &argument) {
  return llvm::map_to_vector<4>(argument.constants, [&](Constant lane) {
    return isFloat(argument.type->scalar)
               ? llvm::bit_cast<int32_t>(float(lane.getReal()))
               : int32_t(lane.bits);
  });
}

bool Lowering::requireLiteral(const Expr &argument) {
  if (!argument.isConstant() || !argument.type->isNumeric() ||
      getBits(argument.type->scalar) > 32)
    error(argument.at, "a literal of SPIR-V must be a constant of 32 bits");
  return !hasFailed;
}

/// Null if a value of the type has no id. As in DXC, the rows of a matrix are
/// SPIR-V's columns.
Type Lowering::Instruction::getType(TypePtr type, Position at) {
  if (type->is(SourceType::Matrix) && isFloat(type->scalar) && type->rows > 1 &&
      type->columns > 1)
    return SPIRVType::get(b.getContext(), OpTypeMatrix,
                          b.getArrayAttr({TypeAttr::get(b.getLanesType(
                                              type->scalar, type->columns)),
                                          b.getDenseI32ArrayAttr(type->rows)}),
                          /*size=*/0, /*alignment=*/1);
  SmallVector<Type, 4> parts = lowering.getValueTypes(type);
  if (parts.size() == 1)
    return parts.front();
  Type stored = lowering.memory.get(type, Flavor::Variable);
  if (type->isAggregate() && stored && !containsHandle(stored) &&
      !holdsQueries(type))
    return stored;
  lowering.error(at,
                 "an instruction cannot take or give '" + type->str() + "'");
  return {};
}

void Lowering::Instruction::addValue(const Place &place, Position at) {
  if (place.type->object && !isA(place.type, ObjectClass::InlineType)) {
    for (Value handle : lowering.load(place).parts)
      add(handle, isA(place.type, ObjectClass::Query));
    return;
  }
  Type type = getType(place.type, at);
  if (lowering.hasFailed)
    return;
  if (place.type->isAggregate()) {
    Place whole = lowering.makeVariable(place.type);
    lowering.copy(place, whole);
    add(another().add(whole.root).create(OpLoad, type).getResult());
    return;
  }
  RValue value = b.orient(lowering.load(place), /*byColumns=*/false);
  Instruction rows = another();
  for (Value row : value.parts)
    rows.add(row);
  add(value.parts.size() == 1
          ? value.get()
          : rows.create(OpCompositeConstruct, type).getResult());
}

Value Lowering::Instruction::pointAtTexel(const Place &texel) {
  constexpr int32_t imageStorage = 11;
  Type scalar = b.getLanesType(texel.type->scalar);
  return another()
      .add(texel.root, /*byPointer=*/true)
      .add(b.word(texel.path[0]))
      .add(texel.path.size() > 1 ? b.word(texel.path[1]) : b.word(0))
      .create(
          OpImageTexelPointer,
          SPIRVType::get(b.getContext(), OpTypePointer,
                         b.getArrayAttr({b.getDenseI32ArrayAttr(imageStorage),
                                         TypeAttr::get(scalar)}),
                         /*size=*/0, /*alignment=*/1))
      .getResult();
}

static bool isWritableScalarTexel(const Place &place) {
  return place.kind == Place::Texel && place.cells.empty() &&
         place.type->numLeaves == 1 && !isSigned(place.type->scalar) &&
         cast<ResourceType>(place.root.getType()).has(ResourceFlags::Writable);
}

void Lowering::Instruction::addReference(const Variable &parameter,
                                         Place place) {
  if (place.type->object && !isA(place.type, ObjectClass::InlineType)) {
    for (Value handle : lowering.load(place).parts)
      add(handle, /*byPointer=*/true);
    return;
  }
  // A payload may have come here as the copy that an `inout` parameter makes.
  if (std::optional<MemorySpace> space = findWrittenSpace(parameter);
      (space == MemorySpace::OutgoingPayload ||
       space == MemorySpace::OutgoingCallData) &&
      !(place.isInVariable() && place.path.empty() &&
        cast<RefType>(place.root.getType()).getSpace() == space)) {
    Place own = lowering.declareInlineVariable(
        lowering.statics.written[&parameter], parameter, *space, {});
    if (lowering.hasFailed)
      return;
    lowering.copy(place, own);
    if (!place.isFixed)
      copiedOut.emplace_back(own, place);
    place = own;
  }
  if (isWritableScalarTexel(place))
    add(pointAtTexel(place));
  else
    add(lowering.getPointer(place));
}

void Lowering::Instruction::addArgument(const Variable &parameter,
                                        const Expr &argument) {
  lowering.applyVulkanAttributes(parameter);
  if (parameter.findAttribute("vk::ext_literal")) {
    if (lowering.requireLiteral(argument))
      for (int32_t word : getLiteralWords(argument))
        addWord(word);
    return;
  }
  Place place = lowering.lowerPlace(argument);
  lowering.locate(lowering.position = argument.at);
  if (parameter.findAttribute("vk::ext_reference"))
    addReference(parameter, place);
  else if (parameter.has(Specifiers::Out))
    lowering.error(argument.at,
                   "an instruction writes only through a 'vk::ext_reference'");
  else
    addValue(place, argument.at);
}

Place Lowering::Instruction::keep(Value result, TypePtr type) {
  if (type->isAggregate()) {
    Place whole = lowering.makeVariable(type);
    another().add(whole.root).add(result).create(OpStore, Type());
    whole.isFixed = whole.isTemporary = true;
    return whole;
  }
  SmallVector<Type, 4> parts = lowering.getValueTypes(type);
  RValue value{type};
  for (auto [row, part] : llvm::enumerate(parts))
    value.parts.push_back(parts.size() == 1
                              ? result
                              : another()
                                    .add(result)
                                    .addWord(row)
                                    .create(OpCompositeExtract, part)
                                    .getResult());
  return Place::of(value);
}

Place Lowering::Instruction::emit(const Expr &call,
                                  const SourceAttribute &written) {
  TypePtr type = call.type;
  if (type->object && !isA(type, ObjectClass::InlineType) &&
      !isA(type, ObjectClass::AccelerationStructure))
    lowering.error(call.at, "an instruction cannot give '" + type->str() + "'");
  Type result = type->is(SourceType::Void) ? Type() : getType(type, call.at);
  if (lowering.hasFailed)
    return lowering.lowerPlace(call);
  lowering.locate(lowering.position = call.at);
  SPIRVInstructionOp op =
      create(written.numbers[0], result,
             written.text.empty() ? nullptr : b.getStringAttr(written.text));
  SmallVector<Attribute> decorations;
  lowering.addDecorations(*call.function, decorations);
  if (!decorations.empty())
    op->setDiscardableAttr(HLSLResDialect::decorationsAttrName,
                           b.getArrayAttr(decorations));
  // It may work across lanes.
  lowering.waves.push_back(op);
  Place kept = keep(op.getResult(), type);
  for (const auto &[own, argument] : copiedOut)
    lowering.copy(own, argument);
  return kept;
}

/// Null after an error.
Value Lowering::getPointer(Place place) {
  if (place.kind == Place::Memory && place.cells.size() == 1 &&
      !place.type->is(SourceType::Matrix))
    place.path = getCellPath(place, place.cells.pop_back_val());
  if (place.kind == Place::Memory && place.root && place.cells.empty() &&
      !place.bitField && !views.contains(place.root)) {
    if (place.isInVariable())
      return getReference(place);
    auto buffer = dyn_cast<StructuredBufferType>(place.root.getType());
    if (buffer && !place.type->isAggregate() &&
        !place.type->is(SourceType::Matrix))
      return SPIRVPointerOp::create(
          b,
          RefType::get(b.getContext(), memory.get(place.type, place.flavor),
                       buffer.has(ResourceFlags::Addressed)
                           ? MemorySpace::Addressed
                           : MemorySpace::Buffer),
          place.root, place.path);
  }
  error(position, "'vk::ext_reference' needs a variable or a part of one, a "
                  "scalar or vector in a structured buffer, or a writable "
                  "texel of one float or unsigned integer");
  return {};
}

static auto pairArguments(const Expr &call) {
  ArrayRef<Variable *> parameters = call.function->parameters;
  return llvm::zip_equal(ArrayRef(parameters),
                         call.operands.take_back(parameters.size()));
}

Place Lowering::lowerInstruction(const Expr &call,
                                 const SourceAttribute &written) {
  applyVulkanAttributes(*call.function);
  Instruction instruction(*this);
  for (auto [parameter, argument] : pairArguments(call))
    instruction.addArgument(*parameter, *argument);
  return instruction.emit(call, written);
}

/// `instance` has the matrix's type for its template argument.
Place Lowering::measureMatrix(const Function &instance) {
  constexpr int32_t cooperativeMatrixCapability = 6022;
  ArrayRef<TemplateValue> arguments = instance.instantiation->arguments;
  TypePtr matrix = arguments.empty() ? nullptr : arguments.front().type;
  if (!matrix || !isA(matrix, ObjectClass::InlineType) ||
      instance.type != types.get(Scalar::UInt)) {
    error(position, "'" + instance.getName() +
                        "' takes a 'vk::SpirvOpaqueType', and gives a 'uint'");
    return {Place::Memory, instance.type};
  }
  SPIRVRequireOp::create(b, b.getDenseI32ArrayAttr(cooperativeMatrixCapability),
                         {}, {});
  return Place::of(
      {instance.type,
       SPIRVInstructionOp::create(
           b, b.getI32Type(), OpCooperativeMatrixLengthKHR, {},
           b.getArrayAttr(TypeAttr::get(memory.get(matrix, Flavor::Variable))),
           {})
           ->getResults()});
}

/// The arguments are not run: each gives its type, or is a constant.
Place Lowering::defineInlineType(const Expr &call,
                                 const SourceAttribute &written) {
  locate(position = call.at);
  applyVulkanAttributes(*call.function);
  SmallVector<Attribute> operands;
  for (auto [parameter, argument] : pairArguments(call)) {
    TypePtr type = argument->type;
    if (isA(type, ObjectClass::InlineType))
      operands.push_back(TypeAttr::get(memory.get(type, Flavor::Variable)));
    else if (!parameter->findAttribute("vk::ext_literal") &&
             argument->isConstant() && type->is(SourceType::Number) &&
             !isFloat(type->scalar))
      operands.push_back(
          b.getLanesAttr(b.getLanesType(type->scalar), argument->constants));
    else if (requireLiteral(*argument))
      operands.push_back(b.getDenseI32ArrayAttr(getLiteralWords(*argument)));
  }
  if (!call.type->is(SourceType::Void))
    error(call.at, "a function with 'vk::ext_type_def' returns nothing");
  if (!memory.defineInlineType(
          written.numbers[0], SPIRVType::get(b.getContext(), written.numbers[1],
                                             b.getArrayAttr(operands),
                                             /*size=*/0, /*alignment=*/1)))
    error(call.at, "'vk::ext_type<" + Twine(written.numbers[0]) +
                       ">' is defined already, as another type");
  return hasFailed ? lowerPlace(call) : Place{Place::Memory, call.type};
}

} // namespace mlir::hlslres::frontend
