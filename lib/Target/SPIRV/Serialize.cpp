// Encodes the declarations of a spirv module.

#include "FunctionWriter.h"

using namespace mlir;
using namespace mlir::hlslres;
using namespace mlir::hlslres::spirv_writer;
using spirv::Decoration;

static StringRef getSourceName(Operation *symbol) {
  auto name = dyn_cast_or_null<StringAttr>(
      symbol->getDiscardableAttr(spirv_ext::nameAttrName));
  return name ? name : SymbolTable::getSymbolName(symbol);
}

static void writeEntryPoint(ModuleWriter &writer, spirv::EntryPointOp entry) {
  Words words{uint32_t(entry.getExecutionModel()),
              writer.getSymbol(entry.getFnAttr().getAttr())};
  appendString(words, entry.getFn());
  for (auto symbol : entry.getInterface().getAsRange<SymbolRefAttr>())
    words.push_back(writer.getSymbol(symbol.getRootReference()));
  writer.checkLimit(entry.getInterface().size(),
                    65534 - (words.size() - entry.getInterface().size()),
                    "variables in this entry point");
  writer.write(writer.entryPoints, Opcode::OpEntryPoint, words);
}

static void writeExecutionMode(ModuleWriter &writer,
                               spirv::ExecutionModeOp mode) {
  Words words{writer.getSymbol(mode.getFnAttr().getAttr()),
              uint32_t(mode.getExecutionMode())};
  for (auto value : mode.getValues().getAsRange<IntegerAttr>())
    words.push_back(value.getInt());
  writer.write(writer.executionModes, Opcode::OpExecutionMode, words);
}

static void writeInlineMode(ModuleWriter &writer,
                            spirv_ext::ExecutionModeOp mode) {
  constexpr auto executionModeId = Opcode(331);
  Words words{writer.getSymbol(mode.getFnAttr().getAttr())};
  ArrayAttr symbols = mode.getSymbolsAttr();
  for (auto [index, word] : llvm::enumerate(mode.getWords())) {
    auto symbol = symbols && index < symbols.size()
                      ? dyn_cast<FlatSymbolRefAttr>(symbols[index])
                      : nullptr;
    words.push_back(symbol ? writer.getSymbol(symbol.getAttr())
                    : index && mode.getByIds() ? writer.getWord(word)
                                               : word);
  }
  writer.write(writer.executionModes,
               mode.getByIds() ? executionModeId : Opcode::OpExecutionMode,
               words);
}

static void markBlock(ModuleWriter &writer, spirv::PointerType pointer) {
  using spirv::StorageClass;
  if (!llvm::is_contained({StorageClass::StorageBuffer, StorageClass::Uniform,
                           StorageClass::PushConstant,
                           StorageClass::ShaderRecordBufferKHR},
                          pointer.getStorageClass()))
    return;
  Type type = pointer.getPointeeType();
  if (isa<spirv::ArrayType, spirv::RuntimeArrayType>(type))
    type = cast<spirv::CompositeType>(type).getElementType(0);
  if (auto block = dyn_cast<spirv::StructType>(type))
    writer.markAsBlock(block);
}

static void writeVariable(ModuleWriter &writer,
                          spirv::GlobalVariableOp variable) {
  auto pointer = cast<spirv::PointerType>(variable.getType());
  Id id = writer.getSymbol(variable.getSymNameAttr());
  Words words{writer.getType(pointer), id, uint32_t(pointer.getStorageClass())};
  if (FlatSymbolRefAttr symbol = variable.getInitializerAttr())
    words.push_back(writer.getSymbol(symbol.getAttr()));
  else if (Attribute value =
               variable->getDiscardableAttr(spirv_ext::initialValueAttrName))
    words.push_back(writer.getConstant(pointer.getPointeeType(), value));
  writer.write(writer.declarations, Opcode::OpVariable, words);
  markBlock(writer, pointer);

  writer.addName(id, getSourceName(variable));
  if (std::optional<uint32_t> set = variable.getDescriptorSet())
    writer.addDecoration(id, Decoration::DescriptorSet, *set);
  if (std::optional<uint32_t> binding = variable.getBinding())
    writer.addDecoration(id, Decoration::Binding, *binding);
  if (std::optional<uint32_t> location = variable.getLocation())
    writer.addDecoration(id, Decoration::Location, *location);
  if (std::optional<StringRef> builtIn = variable.getBuiltIn()) {
    if (std::optional<spirv::BuiltIn> number =
            spirv::symbolizeBuiltIn(*builtIn))
      writer.addDecoration(id, Decoration::BuiltIn, uint32_t(*number));
    else
      writer.fail("'" + *builtIn + "' is no built-in");
  }
  if (variable.getLinkageAttributes())
    writer.fail("Vulkan has no linkage");
  writer.addDecorations(id, variable);
}

static void writeSpecConstant(ModuleWriter &writer,
                              spirv::SpecConstantOp constant) {
  TypedAttr value = constant.getDefaultValue();
  Id id = writer.getSymbol(constant.getSymNameAttr());
  Words words{writer.getType(value.getType()), id};
  Opcode opcode = Opcode::OpSpecConstant;
  if (auto flag = dyn_cast<BoolAttr>(value))
    opcode = flag.getValue() ? Opcode::OpSpecConstantTrue
                             : Opcode::OpSpecConstantFalse;
  else if (auto integer = dyn_cast<IntegerAttr>(value))
    appendNumber(words, integer.getValue(), value.getType());
  else
    appendNumber(words, cast<FloatAttr>(value).getValue().bitcastToAPInt(),
                 value.getType());
  writer.write(writer.declarations, opcode, words);
  writer.addName(id, getSourceName(constant));
  writer.addDecorations(id, constant);
}

static void writeSpecComposite(ModuleWriter &writer,
                               spirv::SpecConstantCompositeOp composite) {
  Id id = writer.getSymbol(composite.getSymNameAttr());
  Words words{writer.getType(composite.getType()), id};
  for (auto symbol : composite.getConstituents().getAsRange<SymbolRefAttr>())
    words.push_back(writer.getSymbol(symbol.getRootReference()));
  writer.write(writer.declarations, Opcode::OpSpecConstantComposite, words);
  writer.addName(id, composite.getSymName());
}

static void writeDeclaration(ModuleWriter &writer, Operation *op) {
  constexpr uint32_t maximallyReconverges = 6023;
  if (auto variable = dyn_cast<spirv::GlobalVariableOp>(op))
    writeVariable(writer, variable);
  else if (auto entry = dyn_cast<spirv::EntryPointOp>(op))
    writeEntryPoint(writer, entry);
  else if (auto mode = dyn_cast<spirv::ExecutionModeOp>(op))
    writeExecutionMode(writer, mode);
  else if (auto mode = dyn_cast<spirv_ext::ExecutionModeOp>(op))
    writeInlineMode(writer, mode);
  else if (auto mode = dyn_cast<spirv_ext::MaximalReconvergenceOp>(op))
    writer.write(
        writer.executionModes, Opcode::OpExecutionMode,
        {writer.getSymbol(mode.getFnAttr().getAttr()), maximallyReconverges});
  else if (auto constant = dyn_cast<spirv::SpecConstantOp>(op))
    writeSpecConstant(writer, constant);
  else if (auto composite = dyn_cast<spirv::SpecConstantCompositeOp>(op))
    writeSpecComposite(writer, composite);
  else if (!isa<spirv_ext::RequireOp>(op))
    writer.fail("cannot encode '" + op->getName().getStringRef() + "'");
}

LogicalResult hlslres::serializeSPIRV(ModuleOp outer,
                                      SmallVectorImpl<uint32_t> &words,
                                      SerializeOptions options) {
  auto modules = outer.getOps<spirv::ModuleOp>();
  if (!llvm::hasSingleElement(modules))
    return emitError(outer.getLoc(), "expected exactly one 'spirv.module'");
  spirv::ModuleOp module = *modules.begin();
  if (!module.getVceTriple())
    return emitError(module.getLoc(), "the module has no 'vce_triple'; run "
                                      "hlslres-spirv-infer-requirements");

  ModuleWriter writer(module, options);
  InstructionWriter instructions(writer);
  DebugWriter debug(writer, module);
  size_t numVariables = 0;
  for (Operation &op : *module.getBody()) {
    writer.location = op.getLoc();
    numVariables += isa<spirv::GlobalVariableOp>(op);
    writer.checkLimit(numVariables, 65535, "global variables");
    if (auto function = dyn_cast<spirv::FuncOp>(op))
      writeFunction(writer, instructions, debug, function);
    else
      writeDeclaration(writer, &op);
  }
  return writer.finish(words);
}
