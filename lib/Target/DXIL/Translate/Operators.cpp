// LLVM 3.7's operators, found by the llvm dialect's.

#include "Operators.h"

#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/InstrTypes.h"

namespace mlir::hlslres::dxil {

using namespace llvm::bitc;
using llvm::CmpInst;
using typed::Operator;

constexpr Operator binaryOperators[] = {
    {"add", BINOP_ADD},   {"fadd", BINOP_ADD},  {"sub", BINOP_SUB},
    {"fsub", BINOP_SUB},  {"mul", BINOP_MUL},   {"fmul", BINOP_MUL},
    {"udiv", BINOP_UDIV}, {"sdiv", BINOP_SDIV}, {"fdiv", BINOP_SDIV},
    {"urem", BINOP_UREM}, {"srem", BINOP_SREM}, {"frem", BINOP_SREM},
    {"shl", BINOP_SHL},   {"lshr", BINOP_LSHR}, {"ashr", BINOP_ASHR},
    {"and", BINOP_AND},   {"or", BINOP_OR},     {"xor", BINOP_XOR}};

constexpr Operator castOperators[] = {
    {"trunc", CAST_TRUNC},   {"zext", CAST_ZEXT},
    {"sext", CAST_SEXT},     {"fptoui", CAST_FPTOUI},
    {"fptosi", CAST_FPTOSI}, {"uitofp", CAST_UITOFP},
    {"sitofp", CAST_SITOFP}, {"fptrunc", CAST_FPTRUNC},
    {"fpext", CAST_FPEXT},   {"bitcast", CAST_BITCAST}};

constexpr Operator atomicOperators[] = {
    {"xchg", RMW_XCHG}, {"add", RMW_ADD},  {"sub", RMW_SUB}, {"and", RMW_AND},
    {"or", RMW_OR},     {"xor", RMW_XOR},  {"max", RMW_MAX}, {"min", RMW_MIN},
    {"umax", RMW_UMAX}, {"umin", RMW_UMIN}};

constexpr Operator integerPredicates[] = {
    {"eq", CmpInst::ICMP_EQ},   {"ne", CmpInst::ICMP_NE},
    {"ugt", CmpInst::ICMP_UGT}, {"uge", CmpInst::ICMP_UGE},
    {"ult", CmpInst::ICMP_ULT}, {"ule", CmpInst::ICMP_ULE},
    {"sgt", CmpInst::ICMP_SGT}, {"sge", CmpInst::ICMP_SGE},
    {"slt", CmpInst::ICMP_SLT}, {"sle", CmpInst::ICMP_SLE}};

constexpr Operator floatPredicates[] = {
    {"false", CmpInst::FCMP_FALSE}, {"oeq", CmpInst::FCMP_OEQ},
    {"ogt", CmpInst::FCMP_OGT},     {"oge", CmpInst::FCMP_OGE},
    {"olt", CmpInst::FCMP_OLT},     {"ole", CmpInst::FCMP_OLE},
    {"one", CmpInst::FCMP_ONE},     {"ord", CmpInst::FCMP_ORD},
    {"uno", CmpInst::FCMP_UNO},     {"ueq", CmpInst::FCMP_UEQ},
    {"ugt", CmpInst::FCMP_UGT},     {"uge", CmpInst::FCMP_UGE},
    {"ult", CmpInst::FCMP_ULT},     {"ule", CmpInst::FCMP_ULE},
    {"une", CmpInst::FCMP_UNE},     {"true", CmpInst::FCMP_TRUE}};

static const Operator *lookup(ArrayRef<Operator> table, StringRef name) {
  // The dialect spells C++ keywords with an underscore before them.
  name.consume_front("_");
  const Operator *found =
      llvm::find_if(table, [&](const Operator &op) { return op.name == name; });
  return found == table.end() ? nullptr : found;
}

static const Operator *lookup(ArrayRef<Operator> table, OperationName op) {
  StringRef name = op.getStringRef();
  return name.consume_front("llvm.") ? lookup(table, name) : nullptr;
}

const Operator *findBinaryOperator(OperationName name) {
  return lookup(binaryOperators, name);
}

const Operator *findCastOperator(OperationName name) {
  return lookup(castOperators, name);
}

const Operator *findAtomicOperator(LLVM::AtomicBinOp op) {
  return lookup(atomicOperators, stringifyAtomicBinOp(op));
}

Operator getPredicate(LLVM::ICmpPredicate predicate) {
  return *lookup(integerPredicates, stringifyICmpPredicate(predicate));
}

Operator getPredicate(LLVM::FCmpPredicate predicate) {
  return *lookup(floatPredicates, stringifyFCmpPredicate(predicate));
}

} // namespace mlir::hlslres::dxil
