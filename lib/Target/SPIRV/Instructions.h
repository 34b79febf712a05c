// How an operation that is one instruction is encoded.

#ifndef HLSLRES_LIB_TARGET_SPIRV_INSTRUCTIONS_H
#define HLSLRES_LIB_TARGET_SPIRV_INSTRUCTIONS_H

#include "ModuleWriter.h"

namespace mlir::hlslres::spirv_writer {

class InstructionWriter {
public:
  explicit InstructionWriter(ModuleWriter &module) : module(module) {}

  /// `result` is 0 if there is none.
  void write(Operation *op, Id result, ArrayRef<Id> operands);

private:
  /// Where an instruction's attributes go among its operands.
  enum class Family { Plain, Scoped, Atomic, Memory, Literals, Image };

  struct Encoding {
    uint32_t opcode;
    bool isGLSL;
    Family family;
  };

  static std::optional<Encoding> findEncoding(Operation *op);
  void writeInline(spirv_ext::InstructionOp op, Id result,
                   ArrayRef<Id> operands);
  void appendScopes(Words &words, Operation *op);
  void appendMemoryAccess(Words &words, Operation *op);
  void appendOperands(Words &words, Family family, Operation *op,
                      ArrayRef<Id> operands);

  ModuleWriter &module;
  DenseMap<OperationName, std::optional<Encoding>> encodings;
};

} // namespace mlir::hlslres::spirv_writer

#endif // HLSLRES_LIB_TARGET_SPIRV_INSTRUCTIONS_H
