// The numbers by which bitcode refers to the parts of a program.
//
// The format allows any order, but its readers have only met LLVM 3.7's.

#ifndef HLSLRES_LIB_TARGET_DXIL_BITCODE_NUMBERING_H
#define HLSLRES_LIB_TARGET_DXIL_BITCODE_NUMBERING_H

#include "Program.h"

namespace mlir::hlslres::typed {

class Numbering {
public:
  explicit Numbering(const Program &program);

  uint64_t getId(const Type *type) const { return typeIds[type->id]; }
  uint64_t getId(const Value *value) const;
  uint64_t getId(const Metadata *node) const { return metadataIds[node->id]; }
  /// Of the attribute list and of its one group; these count from 1.
  uint64_t getId(Effects effects) const;

  /// In the order of their first use.
  std::vector<const Type *> types;
  std::vector<const Metadata *> metadata;
  /// The wrappers of instructions and parameters, which each body numbers anew.
  DenseMap<const Function *, std::vector<const Metadata *>> localMetadata;
  SmallVector<Effects, numEffects> attributes;
  /// The constants of initializers and metadata, and those that only the code
  /// of a shader's one function has.
  std::vector<const Constant *> moduleConstants, functionConstants;

private:
  void add(const Type *type);
  void add(const Metadata *node);
  void add(const Value *value, std::vector<const Constant *> &constants);
  void add(const Instruction &instruction,
           std::vector<const Constant *> &constants);
  void addDebugNodes(const Instruction &instruction);
  void placeLocalMetadata(const Function &function);
  void place(std::vector<const Constant *> &constants);

  const Program &program;
  std::vector<unsigned> typeIds, metadataIds, constantIds, useCounts;
  unsigned numValues;
};

/// Whether an aggregate is written as its elements' bits, not as their ids.
bool isDataArray(const Constant &constant);

} // namespace mlir::hlslres::typed

#endif // HLSLRES_LIB_TARGET_DXIL_BITCODE_NUMBERING_H
