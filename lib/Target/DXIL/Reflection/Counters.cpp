// Counts a program's instructions by kind, for `D3D12_SHADER_DESC`.

#include "Target/DXIL/Translate.h"

#include <map>

namespace mlir::hlslres::dxil {

using Counts = std::map<StringRef, uint32_t>;
using Addresses = DenseSet<const typed::Value *>;

/// The counters that DXIL's operations add to, by ranges of opcodes.
static constexpr std::tuple<StringLiteral, uint64_t, uint64_t> operations[] = {
    {"floats", 6, 29},      {"uints", 30, 34},       {"floats", 35, 36},
    {"ints", 37, 38},       {"uints", 39, 40},       {"ints", 41, 41},
    {"uints", 42, 45},      {"floats", 47, 47},      {"ints", 48, 48},
    {"uints", 49, 50},      {"ints", 51, 51},        {"uints", 52, 53},
    {"floats", 54, 56},     {"tex_norm", 60, 60},    {"tex_bias", 61, 61},
    {"tex_norm", 62, 62},   {"tex_grad", 63, 63},    {"tex_cmp", 64, 65},
    {"tex_load", 66, 66},   {"tex_store", 67, 67},   {"tex_load", 68, 68},
    {"tex_store", 69, 69},  {"atomic", 70, 70},      {"tex_norm", 73, 73},
    {"tex_cmp", 74, 74},    {"atomic", 78, 79},      {"barrier", 80, 80},
    {"gs_emit", 97, 97},    {"gs_cut", 98, 99},      {"gs_emit", 99, 99},
    {"tex_load", 139, 139}, {"tex_store", 140, 140}, {"floats", 162, 162},
    {"ints", 163, 163},     {"uints", 164, 164},     {"tex_store", 174, 177},
    {"tex_norm", 223, 223}, {"tex_cmp", 224, 224},   {"tex_store", 225, 225},
    {"barrier", 244, 246},  {"tex_cmp", 254, 255}};

static StringRef getArithmeticCounter(const typed::Instruction &instruction) {
  StringRef name = instruction.op.name;
  if (name == "bitcast")
    return "";
  if (instruction.type->kind == typed::Type::Float ||
      instruction.operands.front()->type->kind == typed::Type::Float)
    return "floats";
  bool isUnsigned =
      instruction.opcode != typed::Instruction::Compare &&
      llvm::is_contained(
          {"udiv", "urem", "shl", "lshr", "and", "or", "xor", "zext"}, name);
  return isUnsigned ? "uints" : "ints";
}

static uint32_t getArrayBytes(const typed::Value &pointer) {
  const typed::Type *type = pointer.type->getElement();
  return type->kind == typed::Type::Array && type->isFlat()
             ? type->number * type->getScalar()->getSize()
             : 0;
}

static bool isElement(const typed::Value &pointer, const Addresses &addresses) {
  if (pointer.kind == typed::Value::Constant)
    return static_cast<const typed::Constant &>(pointer).form ==
           typed::Constant::ElementPointer;
  return addresses.contains(&pointer);
}

static void count(const typed::Instruction &instruction, Counts &counts,
                  Addresses &addresses) {
  using I = typed::Instruction;
  ArrayRef<const typed::Value *> operands = instruction.operands;
  switch (instruction.opcode) {
  case I::Binary:
  case I::Cast:
  case I::Compare:
    ++counts[getArithmeticCounter(instruction)];
    break;
  case I::Alloca:
    counts["array_local_bytes"] += getArrayBytes(instruction);
    break;
  case I::GetElementPtr:
    addresses.insert(&instruction);
    break;
  case I::Load:
  case I::Store:
    counts["array_local_ldst"] += isElement(*operands.front(), addresses);
    break;
  case I::AtomicRMW:
  case I::CompareExchange:
    ++counts["atomic"];
    break;
  case I::Branch:
    counts["branches"] += !operands.empty();
    break;
  case I::Call:
    if (static_cast<const typed::Function *>(operands[0])
            ->name.starts_with("dx.op.")) {
      uint64_t opcode = static_cast<const typed::Constant *>(operands[1])->bits;
      for (auto [name, first, last] : operations)
        if (first <= opcode && opcode <= last)
          ++counts[name];
    }
    break;
  default:
    break;
  }
}

void addCounters(const typed::Program &code, typed::Program &reflection) {
  // Reflection gives only the sums of the kinds of arrays, so all count as
  // local.
  Counts counts;
  Addresses addresses;
  for (const typed::Global &global : code.globals)
    if (!global.isConstant)
      counts["array_local_bytes"] += getArrayBytes(global);
  for (const typed::Function &function : code.functions)
    for (const typed::Block &block : function.blocks) {
      counts["insts"] += block.size();
      for (const typed::Instruction *instruction : block)
        count(*instruction, counts, addresses);
    }
  SmallVector<const typed::Metadata *> fields;
  for (auto [name, number] : counts)
    if (number && !name.empty())
      fields.append({reflection.getString(name), reflection.getWord(number)});
  reflection.namedMetadata.push_back(
      {"dx.counters", {reflection.getTuple(fields)}});
}

} // namespace mlir::hlslres::dxil
