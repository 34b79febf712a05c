// Prints a program as LLVM 3.7 assembly.

#include "Program.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace mlir::hlslres::typed {
namespace {

class AssemblyPrinter {
public:
  AssemblyPrinter(const Program &program, raw_ostream &os);
  void printModule();

private:
  void printName(char sigil, StringRef name);
  void printType(const Type *type);
  void printTypes(ArrayRef<const Type *> types);
  void printScalar(const Type *type, uint64_t bits);
  void printConstant(const Constant &constant);
  void printValue(const Value *value);
  /// Prints each value after its type.
  void printOperands(ArrayRef<const Value *> values);
  void printGlobal(const Global &global);
  void printBody(const Function &function);
  void printInstruction(const Instruction &instruction);
  void printDeclarations();
  void printMetadataOperand(const Metadata *node);
  void printMetadata();

  const Program &program;
  raw_ostream &os;
  /// By id. Only tuples have a number; the rest is printed in place.
  std::vector<unsigned> tupleNumbers;
};

} // namespace

AssemblyPrinter::AssemblyPrinter(const Program &program, raw_ostream &os)
    : program(program), os(os) {
  unsigned tuples = 0;
  for (const Metadata &node : program.metadata) {
    tupleNumbers.push_back(tuples);
    tuples += node.kind == Metadata::Tuple;
  }
}

void AssemblyPrinter::printName(char sigil, StringRef name) {
  os << sigil;
  auto isPlain = [](char c) {
    return llvm::isAlnum(c) || c == '.' || c == '_';
  };
  if (!name.empty() && !llvm::isDigit(name[0]) && llvm::all_of(name, isPlain)) {
    os << name;
    return;
  }
  os << '"';
  llvm::printEscapedString(name, os);
  os << '"';
}

void AssemblyPrinter::printTypes(ArrayRef<const Type *> types) {
  llvm::interleaveComma(types, os, [&](const Type *type) { printType(type); });
}

void AssemblyPrinter::printType(const Type *type) {
  switch (type->kind) {
  case Type::Void:
    os << "void";
    break;
  case Type::Label:
  case Type::Metadata:
    llvm_unreachable("no value has this type");
  case Type::Integer:
    os << 'i' << type->number;
    break;
  case Type::Float:
    os << (type->number == 16   ? "half"
           : type->number == 32 ? "float"
                                : "double");
    break;
  case Type::Pointer:
    printType(type->getElement());
    if (type->number)
      os << " addrspace(" << type->number << ')';
    os << '*';
    break;
  case Type::Array:
  case Type::Vector:
    os << (type->kind == Type::Array ? '[' : '<') << type->number << " x ";
    printType(type->getElement());
    os << (type->kind == Type::Array ? ']' : '>');
    break;
  case Type::Struct:
    if (!type->name.empty())
      return printName('%', type->name);
    os << "{ ";
    printTypes(type->elements);
    os << " }";
    break;
  case Type::Function:
    printType(type->getElement());
    os << " (";
    printTypes(type->elements.drop_front());
    os << ')';
    break;
  }
}

/// The bits of the double that assembly writes for a float. Converting a NaN
/// would set its quiet bit.
static uint64_t widenFloat(uint32_t bits) {
  llvm::APFloat value(llvm::APFloat::IEEEsingle(), APInt(32, bits));
  if (!value.isNaN())
    return llvm::bit_cast<uint64_t>(value.convertToDouble());
  return uint64_t(bits >> 31) << 63 | uint64_t(0x7FF) << 52 |
         uint64_t(bits & 0x7FFFFF) << 29;
}

void AssemblyPrinter::printScalar(const Type *type, uint64_t bits) {
  if (type->kind == Type::Integer) {
    if (type->number == 1)
      os << (bits ? "true" : "false");
    else
      os << llvm::SignExtend64(bits, type->number);
    return;
  }
  if (type->number == 16) {
    os << "0xH" << llvm::format_hex_no_prefix(bits, 4, /*Upper=*/true);
    return;
  }
  if (type->number == 32)
    bits = widenFloat(bits);
  llvm::APFloat value(llvm::APFloat::IEEEdouble(), APInt(64, bits));
  SmallString<32> decimal;
  value.toString(decimal, /*FormatPrecision=*/6, /*FormatMaxPadding=*/0,
                 /*TruncateZero=*/false);
  if (value.isFinite() &&
      llvm::APFloat(value.getSemantics(), decimal).bitwiseIsEqual(value))
    os << decimal;
  else
    os << llvm::format_hex(bits, 18, /*Upper=*/true);
}

void AssemblyPrinter::printConstant(const Constant &constant) {
  bool isArray = constant.type->kind == Type::Array;
  switch (constant.form) {
  case Constant::Undef:
    os << "undef";
    break;
  case Constant::Zero:
  case Constant::Scalar:
    if (constant.type->isScalar())
      printScalar(constant.type, constant.bits);
    else
      os << "zeroinitializer";
    break;
  case Constant::Aggregate: {
    bool isVector = constant.type->kind == Type::Vector;
    os << (isArray ? "[" : isVector ? "<" : "{ ");
    printOperands(constant.operands);
    os << (isArray ? "]" : isVector ? ">" : " }");
    break;
  }
  case Constant::ElementPointer:
    os << "getelementptr inbounds (";
    printType(constant.operands.front()->type->getElement());
    os << ", ";
    printOperands(constant.operands);
    os << ')';
    break;
  case Constant::Cast:
    os << "bitcast (";
    printOperands(constant.operands);
    os << " to ";
    printType(constant.type);
    os << ')';
    break;
  }
}

void AssemblyPrinter::printValue(const Value *value) {
  switch (value->kind) {
  case Value::Global:
    return printName('@', static_cast<const Global *>(value)->name);
  case Value::Function:
    return printName('@', static_cast<const Function *>(value)->name);
  case Value::Constant:
    return printConstant(*static_cast<const Constant *>(value));
  case Value::Instruction:
    os << '%' << value->index;
    return;
  case Value::Node:
    llvm_unreachable("assembly is printed without debug information");
  }
}

void AssemblyPrinter::printOperands(ArrayRef<const Value *> values) {
  llvm::interleaveComma(values, os, [&](const Value *value) {
    printType(value->type);
    os << ' ';
    printValue(value);
  });
}

void AssemblyPrinter::printGlobal(const Global &global) {
  printValue(&global);
  os << " = ";
  if (global.isInternal())
    os << "internal " << (global.hasUnnamedAddress() ? "unnamed_addr " : "");
  else if (!global.initializer)
    os << "external ";
  if (global.type->number)
    os << "addrspace(" << global.type->number << ") ";
  os << (global.isConstant ? "constant " : "global ");
  if (global.initializer)
    printOperands(global.initializer);
  else
    printType(global.type->getElement());
  os << ", align " << global.alignment << '\n';
}

void AssemblyPrinter::printInstruction(const Instruction &instruction) {
  ArrayRef<const Value *> operands = instruction.operands;
  ArrayRef<unsigned> blocks = instruction.blocks;
  StringRef name = instruction.op.name;
  StringRef fast = instruction.isFast ? "fast " : "";
  StringRef isVolatile = instruction.isVolatile ? "volatile " : "";
  auto printPair = [&] {
    printOperands(operands[0]);
    os << ", ";
    printValue(operands[1]);
  };

  switch (instruction.opcode) {
  case Instruction::Binary:
    os << name << ' ' << fast;
    return printPair();
  case Instruction::Compare:
    os << (operands[0]->type->kind == Type::Float ? "fcmp " : "icmp ") << fast
       << name << ' ';
    return printPair();
  case Instruction::Cast:
    os << name << ' ';
    printOperands(operands);
    os << " to ";
    return printType(instruction.type);
  case Instruction::Select:
    os << "select ";
    return printOperands(operands);
  case Instruction::ExtractValue:
  case Instruction::InsertValue:
    os << (operands.size() == 1 ? "extractvalue " : "insertvalue ");
    printOperands(operands);
    os << ", " << instruction.op.code;
    return;
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    os << (operands.size() == 2 ? "extractelement " : "insertelement ");
    return printOperands(operands);
  case Instruction::Alloca:
    os << "alloca ";
    return printType(instruction.type->getElement());
  case Instruction::GetElementPtr:
  case Instruction::Load:
    os << (instruction.opcode == Instruction::Load ? "load "
                                                   : "getelementptr inbounds ")
       << isVolatile;
    printType(operands[0]->type->getElement());
    os << ", ";
    return printOperands(operands);
  case Instruction::Store:
    os << "store " << isVolatile;
    return printOperands({operands[1], operands[0]});
  case Instruction::AtomicRMW:
    os << "atomicrmw " << isVolatile << name << ' ';
    printOperands(operands);
    os << " seq_cst";
    return;
  case Instruction::CompareExchange:
    os << "cmpxchg " << isVolatile;
    printOperands(operands);
    os << " seq_cst seq_cst";
    return;
  case Instruction::Phi:
    os << "phi ";
    printType(instruction.type);
    for (auto [i, value, block] : llvm::enumerate(operands, blocks)) {
      os << (i ? ", [ " : " [ ");
      printValue(value);
      os << ", %b" << block << " ]";
    }
    return;
  case Instruction::Call:
    os << "call ";
    printType(instruction.type);
    os << ' ';
    printValue(operands[0]);
    os << '(';
    printOperands(operands.drop_front());
    os << ')';
    return;
  case Instruction::Branch:
    os << "br ";
    printOperands(operands);
    for (unsigned block : blocks)
      os << (operands.empty() ? "" : ", ") << "label %b" << block;
    return;
  case Instruction::Switch:
    os << "switch ";
    for (auto [i, value, block] : llvm::enumerate(operands, blocks)) {
      printOperands(value);
      os << ", label %b" << block << (i ? "\n  " : " [\n  ")
         << (i + 1 < blocks.size() ? "  " : "]");
    }
    return;
  case Instruction::Return:
    os << (operands.empty() ? "ret void" : "ret ");
    return printOperands(operands);
  }
}

void AssemblyPrinter::printBody(const Function &function) {
  os << "\ndefine ";
  printType(function.type->getElement()->getElement());
  os << ' ';
  printValue(&function);
  os << '(';
  llvm::interleaveComma(function.parameters, os, [&](const Value &parameter) {
    printOperands(&parameter);
  });
  os << ')';
  for (auto [key, value] : function.attributes) {
    os << " \"" << key << '"';
    if (!value.empty())
      os << "=\"" << value << '"';
  }
  os << " {";
  for (auto [number, block] : llvm::enumerate(function.blocks)) {
    os << "\nb" << number << ":\n";
    for (const Instruction *instruction : block) {
      os << "  ";
      if (instruction->hasResult())
        os << '%' << instruction->index << " = ";
      printInstruction(*instruction);
      if (instruction->alignment)
        os << ", align " << instruction->alignment;
      if (instruction->attachment)
        os << ", !" << attachmentNames[unsigned(instruction->attachmentKind)]
           << " !" << tupleNumbers[instruction->attachment->id];
      os << '\n';
    }
  }
  os << "}\n";
}

void AssemblyPrinter::printDeclarations() {
  constexpr const char *attributes[numEffects] = {"", " readnone", " readonly",
                                                  " noduplicate", " noreturn"};
  os << '\n';
  for (const Function &function : program.functions) {
    if (!function.isDeclaration())
      continue;
    ArrayRef<const Type *> types = function.type->getElement()->elements;
    os << "declare ";
    printType(types.front());
    os << ' ';
    printValue(&function);
    os << '(';
    printTypes(types.drop_front());
    os << ") nounwind" << attributes[llvm::to_underlying(function.effects)]
       << '\n';
  }
}

void AssemblyPrinter::printMetadataOperand(const Metadata *node) {
  if (!node) {
    os << "null";
  } else if (node->kind == Metadata::Tuple) {
    os << '!' << tupleNumbers[node->id];
  } else if (node->kind == Metadata::Wrapper) {
    printOperands(node->value);
  } else {
    os << "!\"";
    llvm::printEscapedString(node->string, os);
    os << '"';
  }
}

void AssemblyPrinter::printMetadata() {
  os << '\n';
  for (const auto &[name, nodes] : program.namedMetadata) {
    os << '!' << name << " = !{";
    llvm::interleaveComma(
        nodes, os, [&](const Metadata *node) { printMetadataOperand(node); });
    os << "}\n";
  }
  os << '\n';
  for (const Metadata &node : program.metadata) {
    if (node.kind != Metadata::Tuple)
      continue;
    os << '!' << tupleNumbers[node.id] << " = ";
    if (node.isDistinct)
      os << "distinct !{!" << tupleNumbers[node.id] << ", ";
    else
      os << "!{";
    llvm::interleaveComma(node.operands, os, [&](const Metadata *operand) {
      printMetadataOperand(operand);
    });
    os << "}\n";
  }
}

void AssemblyPrinter::printModule() {
  os << "target datalayout = \"" << program.dataLayout << "\"\n"
     << "target triple = \"" << Program::triple << "\"\n\n";
  for (const Type &type : program.types) {
    if (type.name.empty())
      continue;
    printType(&type);
    os << " = type { ";
    printTypes(type.elements);
    os << " }\n";
  }
  if (!program.globals.empty())
    os << '\n';
  for (const Global &global : program.globals)
    printGlobal(global);
  for (const Function &function : program.functions)
    if (!function.isDeclaration())
      printBody(function);
  printDeclarations();
  printMetadata();
}

void printAssembly(const Program &program, raw_ostream &os) {
  AssemblyPrinter(program, os).printModule();
}

} // namespace mlir::hlslres::typed
