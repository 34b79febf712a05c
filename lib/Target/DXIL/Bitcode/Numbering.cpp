#include "Numbering.h"

#include "llvm/ADT/STLExtras.h"

namespace mlir::hlslres::typed {

static constexpr unsigned unnumbered = ~0u;

bool isDataArray(const Constant &constant) {
  if (constant.form != Constant::Aggregate ||
      constant.type->kind != Type::Array)
    return false;
  // LLVM 3.7 has no such arrays of `i1` or `half`.
  const Type *element = constant.type->getElement();
  return element->number >= (element->kind == Type::Float ? 32 : 8) &&
         llvm::none_of(constant.operands, [](const Value *value) {
           return static_cast<const Constant *>(value)->form == Constant::Undef;
         });
}

Numbering::Numbering(const Program &program)
    : program(program), typeIds(program.types.size(), unnumbered),
      metadataIds(program.metadata.size(), unnumbered),
      constantIds(program.constants.size()),
      useCounts(program.constants.size()),
      numValues(program.globals.size() + program.functions.size()) {
  for (const Global &global : program.globals)
    add(global.type);
  for (const Function &function : program.functions) {
    add(function.type);
    if (function.isDeclaration() &&
        !llvm::is_contained(attributes, function.effects))
      attributes.push_back(function.effects);
  }
  for (const Global &global : program.globals)
    if (global.initializer)
      add(global.initializer, moduleConstants);
  add(program.getMetadataType());
  for (const auto &nodes : llvm::make_second_range(program.namedMetadata))
    for (const Metadata *node : nodes)
      add(node);
  for (const Instruction *instruction : program.annotated)
    add(instruction->attachment);
  for (const Function &function : program.functions)
    for (const Block &block : function.blocks)
      for (const Instruction *instruction : block)
        if (instruction->debugLocation)
          addDebugNodes(*instruction);
  for (const Function &function : program.functions)
    if (!function.debugValues.empty())
      placeLocalMetadata(function);

  // A function's constants would come between its parameters and its results,
  // so only a shader's one function has its own.
  bool isShader = llvm::count_if(program.functions,
                                 [](const Function &function) {
                                   return !function.isDeclaration();
                                 }) == 1 &&
                  !program.functions.front().isDeclaration() &&
                  program.functions.front().parameters.empty();
  if (isShader)
    place(moduleConstants);
  std::vector<const Constant *> &constants =
      isShader ? functionConstants : moduleConstants;
  for (const Function &function : program.functions)
    for (const Block &block : function.blocks)
      for (const Instruction *instruction : block)
        add(*instruction, constants);
  place(constants);
}

/// Null unless the operand is metadata.
static const Metadata *getNode(const Value *operand) {
  return operand->kind == Value::Node
             ? static_cast<const NodeValue *>(operand)->node
             : nullptr;
}

static bool isLocal(const Metadata *node) {
  return node && node->kind == Metadata::Wrapper &&
         node->value->kind == Value::Instruction;
}

// A body's records have the fields of a location, and refer to its nodes.
void Numbering::addDebugNodes(const Instruction &instruction) {
  for (const Metadata *node : instruction.debugLocation->operands)
    add(node);
  for (const Value *operand : instruction.operands)
    if (!isLocal(getNode(operand)))
      add(getNode(operand));
}

void Numbering::placeLocalMetadata(const Function &function) {
  std::vector<const Metadata *> &own = localMetadata[&function];
  for (const Block &block : function.blocks)
    for (const Instruction *instruction : block)
      for (const Value *operand : instruction->operands)
        if (const Metadata *node = getNode(operand);
            isLocal(node) && metadataIds[node->id] == unnumbered) {
          metadataIds[node->id] = metadata.size() + own.size();
          own.push_back(node);
        }
}

void Numbering::add(const Type *type) {
  if (typeIds[type->id] != unnumbered)
    return;
  for (const Type *element : type->elements)
    add(element);
  typeIds[type->id] = types.size();
  types.push_back(type);
}

void Numbering::add(const Metadata *node) {
  if (!node || metadataIds[node->id] != unnumbered)
    return;
  for (const Metadata *operand : node->operands)
    add(operand);
  if (node->kind == Metadata::Wrapper)
    add(node->value, moduleConstants);
  metadataIds[node->id] = metadata.size();
  metadata.push_back(node);
}

void Numbering::add(const Value *value,
                    std::vector<const Constant *> &constants) {
  add(value->type);
  if (value->kind != Value::Constant || useCounts[value->index]++ != 0)
    return;
  const auto &constant = *static_cast<const Constant *>(value);
  if (!isDataArray(constant))
    for (const Value *operand : constant.operands)
      add(operand, constants);
  constants.push_back(&constant);
}

void Numbering::add(const Instruction &instruction,
                    std::vector<const Constant *> &constants) {
  for (const Value *operand : instruction.operands)
    add(operand, constants);
  if (instruction.opcode != Instruction::Phi && !instruction.blocks.empty())
    add(program.getLabelType());
  add(instruction.type);
}

// Integers come first, so that indices precede the addresses made of them. Then
// the constants of a type stand together, the most used one first.
void Numbering::place(std::vector<const Constant *> &constants) {
  auto getRank = [&](const Constant *constant) {
    return std::tuple(constant->type->kind != Type::Integer,
                      getId(constant->type), ~useCounts[constant->index]);
  };
  llvm::stable_sort(constants, [&](const Constant *a, const Constant *b) {
    return getRank(a) < getRank(b);
  });
  for (const Constant *constant : constants)
    constantIds[constant->index] = numValues++;
}

uint64_t Numbering::getId(const Value *value) const {
  switch (value->kind) {
  case Value::Global:
    return value->index;
  case Value::Function:
    return program.globals.size() + value->index;
  case Value::Constant:
    return constantIds[value->index];
  case Value::Instruction:
    return numValues + value->index;
  case Value::Node:
    return getId(getNode(value));
  }
  llvm_unreachable("unknown kind of value");
}

uint64_t Numbering::getId(Effects effects) const {
  return llvm::find(attributes, effects) - attributes.begin() + 1;
}

} // namespace mlir::hlslres::typed
