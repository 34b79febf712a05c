// Recovers what a handle's LLVM type leaves out.

#ifndef HLSLRES_LIB_IMPORT_TRANSLATE_HANDLECLASSES_H
#define HLSLRES_LIB_IMPORT_TRANSLATE_HANDLECLASSES_H

#include "Declarations.h"

namespace llvm::hlslres {

/// What is known of handles that may flow into each other.
struct HandleClass {
  /// A counter's handle has the type of its buffer's.
  TargetExtType *type = nullptr;
  DebugType element;
  /// Such as "Texture2DMS", where a declaration shows it.
  StringRef className;
  /// The bytes of a texel that any access reaches.
  uint64_t accessedBytes = 0;
  bool isStored = false;
  bool isAtomic = false;
  bool isComparison = false;
};

/// Unites the handles, in values and in memory, that flow into each other.
class HandleClasses {
public:
  HandleClasses(const DataLayout &layout, const Declarations &declarations);
  Error addFunction(Function &function);

  /// `holder` is a value, a variable or, for its result, a function. `offset`
  /// is the handle's in the holder's type, with every array index 0.
  const HandleClass &get(const Value *holder, uint64_t offset,
                         TargetExtType *type);
  const HandleClass &get(const Declaration &declaration);

private:
  /// Calls `visit` with such an offset for each handle in `type`.
  void forEachHandle(Type *type, uint64_t offset,
                     function_ref<void(uint64_t, TargetExtType *)> visit) const;
  unsigned getNode(const void *holder, uint64_t offset, TargetExtType *type);
  unsigned getNode(const Value *handle) {
    return getNode(handle, 0, cast<TargetExtType>(handle->getType()));
  }
  unsigned find(unsigned node);
  void unite(unsigned a, unsigned b);
  void unite(Type *type, const Value *a, const Value *b,
             uint64_t offsetInB = 0);
  void uniteCounters(const Value *root, Type *type);
  uint64_t dropIndices(Type *type, int64_t offset) const;
  void addAccess(Instruction &access, Value *pointer);
  void addCall(CallInst &call);
  void addInstruction(Instruction &instruction);

  const DataLayout &layout;
  const Declarations &declarations;
  DenseMap<std::pair<const void *, uint64_t>, unsigned> nodes;
  SmallVector<unsigned> parents;
  std::deque<HandleClass> classes;
  bool hasUnitedUnlikeTypes = false;
};

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_TRANSLATE_HANDLECLASSES_H
