#include "Instructions.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::hlslres::spirv_writer {

/// The number in GLSL.std.450 of a stock `spirv.GL` operation, or 0.
static uint32_t getGLSLNumber(StringRef name) {
  // clang-format off
  return llvm::StringSwitch<uint32_t>(name)
      .Case("Round", 1).Case("RoundEven", 2).Case("FAbs", 4).Case("SAbs", 5)
      .Case("FSign", 6).Case("SSign", 7).Case("Floor", 8).Case("Ceil", 9)
      .Case("Fract", 10).Case("Sin", 13).Case("Cos", 14).Case("Tan", 15)
      .Case("Asin", 16).Case("Acos", 17).Case("Atan", 18).Case("Sinh", 19)
      .Case("Cosh", 20).Case("Tanh", 21).Case("Asinh", 22).Case("Acosh", 23)
      .Case("Atanh", 24).Case("Pow", 26).Case("Exp", 27).Case("Log", 28)
      .Case("Exp2", 29).Case("Log2", 30).Case("Sqrt", 31)
      .Case("InverseSqrt", 32).Case("FMin", 37).Case("UMin", 38)
      .Case("SMin", 39).Case("FMax", 40).Case("UMax", 41).Case("SMax", 42)
      .Case("FClamp", 43).Case("UClamp", 44).Case("SClamp", 45)
      .Case("FMix", 46).Case("Fma", 50).Case("FrexpStruct", 52)
      .Case("Ldexp", 53).Case("PackSnorm4x8", 54).Case("PackHalf2x16", 58)
      .Case("UnpackHalf2x16", 62).Case("UnpackSnorm4x8", 63).Case("Length", 66)
      .Case("Distance", 67).Case("Cross", 68).Case("Normalize", 69)
      .Case("Reflect", 71).Case("FindILsb", 73).Case("FindSMsb", 74)
      .Case("FindUMsb", 75).Default(0);
  // clang-format on
}

/// `spirv.KHR.GroupFMul` is `OpGroupFMulKHR`.
static std::optional<Opcode> getStockOpcode(StringRef name) {
  auto [vendor, rest] = name.split('.');
  return spirv::symbolizeOpcode(("Op" + rest + vendor).str());
}

std::optional<InstructionWriter::Encoding>
InstructionWriter::findEncoding(Operation *op) {
  Encoding encoding{0, false, Family::Plain};
  StringRef name = op->getName().stripDialect();
  if (auto instruction = dyn_cast<spirv_ext::InstructionOpInterface>(op)) {
    encoding.opcode = instruction.getOpcode();
    encoding.isGLSL = instruction.isGLSL();
  } else if ((encoding.isGLSL = name.consume_front("GL."))) {
    encoding.opcode = getGLSLNumber(name);
  } else if (std::optional<Opcode> opcode = getStockOpcode(name)) {
    encoding.opcode = uint32_t(*opcode);
  }
  if (!encoding.opcode || op->getNumResults() > 1)
    return std::nullopt;

  for (StringRef attribute : op->getName().getAttributeNames()) {
    auto family =
        llvm::StringSwitch<std::optional<Family>>(attribute)
            .Cases({"execution_scope", "group_operation", "memory_scope",
                    "memory_semantics", "semantics", "equal_semantics",
                    "unequal_semantics"},
                   name.contains("Atomic") ? Family::Atomic : Family::Scoped)
            .Cases({"memory_access", "memory_operand", "matrix_layout",
                    "alignment"},
                   Family::Memory)
            .Cases({"indices", "components", "member", "format",
                    "matrix_operands", "cooperative_matrix_type"},
                   Family::Literals)
            .Case("image_operands", Family::Image)
            .Default(std::nullopt);
    if (!family)
      return std::nullopt;
    encoding.family = *family;
  }
  return encoding;
}

static Attribute getAttribute(Operation *op, StringRef name) {
  return op->getInherentAttr(name).value_or(Attribute());
}

// Scopes and semantics are ids of constants; a group operation is a literal.
void InstructionWriter::appendScopes(Words &words, Operation *op) {
  for (StringRef name : {"execution_scope", "memory_scope"})
    if (auto scope = cast_or_null<spirv::ScopeAttr>(getAttribute(op, name)))
      words.push_back(module.getWord(uint32_t(scope.getValue())));
  for (StringRef name : {"memory_semantics", "semantics", "equal_semantics",
                         "unequal_semantics"})
    if (auto bits =
            cast_or_null<spirv::MemorySemanticsAttr>(getAttribute(op, name)))
      words.push_back(module.getWord(uint32_t(bits.getValue())));
  if (auto operation = cast_or_null<spirv::GroupOperationAttr>(
          getAttribute(op, "group_operation")))
    words.push_back(uint32_t(operation.getValue()));
}

void InstructionWriter::appendMemoryAccess(Words &words, Operation *op) {
  auto layout = cast_or_null<spirv::CooperativeMatrixLayoutKHRAttr>(
      getAttribute(op, "matrix_layout"));
  // It stands before the stride.
  if (layout)
    words.insert(words.end() - 1, module.getWord(uint32_t(layout.getValue())));
  auto access = cast_or_null<spirv::MemoryAccessAttr>(
      getAttribute(op, layout ? "memory_operand" : "memory_access"));
  if (!access)
    return;
  words.push_back(uint32_t(access.getValue()));
  if (auto alignment = cast_or_null<IntegerAttr>(getAttribute(op, "alignment")))
    words.push_back(alignment.getInt());
  // The stock operations hold no scope. This is the widest that needs no
  // feature.
  for (auto flag : {spirv::MemoryAccess::MakePointerAvailable,
                    spirv::MemoryAccess::MakePointerVisible})
    if (bitEnumContainsAny(access.getValue(), flag))
      words.push_back(module.getWord(uint32_t(spirv::Scope::QueueFamily)));
}

static void appendLiterals(ModuleWriter &module, Words &words, Operation *op) {
  Attribute value = getAttribute(op, op->getName().getAttributeNames().front());
  if (auto list = dyn_cast_or_null<ArrayAttr>(value))
    for (auto literal : list.getAsRange<IntegerAttr>())
      words.push_back(literal.getInt());
  else if (auto literal = dyn_cast_or_null<IntegerAttr>(value))
    words.push_back(literal.getInt());
  else if (auto format = dyn_cast_or_null<spirv::PackedVectorFormatAttr>(value))
    words.push_back(uint32_t(format.getValue()));
  else if (auto signs =
               dyn_cast_or_null<spirv::CooperativeMatrixOperandsKHRAttr>(value))
    words.push_back(uint32_t(signs.getValue()));
  else if (auto type = dyn_cast_or_null<TypeAttr>(value))
    words.push_back(module.getType(type.getValue()));
}

void InstructionWriter::appendOperands(Words &words, Family family,
                                       Operation *op, ArrayRef<Id> operands) {
  if (family == Family::Atomic)
    words.push_back(operands.consume_front());
  if (family == Family::Atomic || family == Family::Scoped)
    appendScopes(words, op);
  llvm::append_range(words, operands);
  if (family == Family::Memory)
    appendMemoryAccess(words, op);
  if (family == Family::Literals)
    appendLiterals(module, words, op);
  if (family != Family::Image)
    return;
  auto mask = cast_or_null<spirv::ImageOperandsAttr>(
      getAttribute(op, "image_operands"));
  if (!mask)
    return;
  unsigned count = spirv_ext::getNumArguments(mask.getValue());
  if (count >= operands.size())
    module.fail("the operation lacks arguments that its image operands name");
  else
    words.insert(words.end() - count, uint32_t(mask.getValue()));
}

void InstructionWriter::writeInline(spirv_ext::InstructionOp op, Id result,
                                    ArrayRef<Id> operands) {
  Words words;
  if (result)
    words = {module.getType(op.getResult().getType()), result};
  else if (op.getSet())
    words = {module.getType(NoneType::get(op.getContext())), module.makeId()};
  if (op.getSet())
    words.append({module.getInstructionSet(*op.getSet()), op.getOpcode()});
  for (Attribute item : op.getLayout()) {
    if (auto literal = dyn_cast<IntegerAttr>(item))
      words.push_back(literal.getValue().getLimitedValue());
    else if (auto text = dyn_cast<StringAttr>(item))
      words.push_back(module.getString(text));
    else if (auto type = dyn_cast<TypeAttr>(item))
      words.push_back(module.getType(type.getValue()));
    else
      words.push_back(operands.empty()
                          ? module.fail("the layout places too many values")
                          : operands.consume_front());
  }
  bool isConstant = !op.getSet() &&
                    op.getOpcode() >= uint32_t(Opcode::OpConstantTrue) &&
                    op.getOpcode() <= uint32_t(Opcode::OpSpecConstantOp);
  module.write(isConstant ? module.declarations : module.functions,
               op.getSet() ? Opcode::OpExtInst : Opcode(op.getOpcode()), words);
}

void InstructionWriter::write(Operation *op, Id result, ArrayRef<Id> operands) {
  if (auto written = dyn_cast<spirv_ext::InstructionOp>(op))
    return writeInline(written, result, operands);
  auto [known, isNew] = encodings.try_emplace(op->getName());
  if (isNew)
    known->second = findEncoding(op);
  std::optional<Encoding> encoding = known->second;
  if (!encoding) {
    module.fail("cannot encode '" + op->getName().getStringRef() + "'");
    return;
  }
  if (isa<spirv::AccessChainOp>(op))
    module.checkLimit(operands.size() - 1, 255, "indices in an access chain");

  Words words;
  if (result)
    words = {module.getType(op->getResult(0).getType()), result};
  if (encoding->isGLSL)
    words.append({module.getInstructionSet("GLSL.std.450"), encoding->opcode});
  appendOperands(words, encoding->family, op, operands);
  module.write(module.functions,
               encoding->isGLSL ? Opcode::OpExtInst : Opcode(encoding->opcode),
               words);
}

} // namespace mlir::hlslres::spirv_writer
