// The resources that a module declares, gathered from the calls that make their
// handles.

#ifndef HLSLRES_LIB_IMPORT_TRANSLATE_DECLARATIONS_H
#define HLSLRES_LIB_IMPORT_TRANSLATE_DECLARATIONS_H

#include "Import/Read/DebugTypes.h"

#include "llvm/IR/Instructions.h"

#include <deque>

namespace llvm::hlslres {

struct WrittenBinding {
  std::optional<uint32_t> number, space;

  explicit operator bool() const { return number || space; }
};

struct Declaration {
  std::string name;
  /// The namespaces around it, as in `Sky::Clouds::`.
  std::string scope;
  SourcePosition position;
  /// Null for a plain struct of push constants, which is `global` itself.
  TargetExtType *handleType = nullptr;
  bool isPushConstant = false;
  /// The view of a descriptor heap through `handleType`.
  bool isHeap = false;
  GlobalVariable *global = nullptr;
  /// A cbuffer's members in the order of its struct; null where unused.
  SmallVector<GlobalVariable *, 0> members;
  /// 0 if unbounded.
  uint32_t range = 1;
  WrittenBinding registers;
  std::optional<uint32_t> order;
  std::optional<uint32_t> counterOrder;
  std::optional<uint32_t> counterMention;
  /// Such as "AppendStructuredBuffer"; empty if unknown.
  StringRef className;
  DebugType element;
  std::optional<uint32_t> vulkanCounter;
};

class Declarations {
public:
  Error collect(Module &module, ArrayRef<Function *> functions);

  /// Whether `value` makes a handle from a binding or from a heap.
  static bool isHandleCall(const Value *value);
  /// What such a call makes a handle to; null if its operands are not constant.
  Declaration *lookup(const CallInst &call) const;

  /// In source order.
  SmallVector<Declaration *> sorted;

private:
  using Key =
      std::tuple<unsigned, uint32_t, uint32_t, uint32_t, Type *, Value *>;
  static std::optional<Key> getKey(const CallInst &call);

  Declaration &create();
  Error addHandleCall(CallInst &call);
  Error addHeapCall(CallInst &call);
  void addCounter(CallInst &call);
  void addPushConstants(Module &module);
  void sortByOrderId();

  std::deque<Declaration> storage;
  DenseMap<Key, Declaration *> byKey;
  /// The declaration whose handle was last stored to each variable.
  DenseMap<const Value *, Declaration *> byHome;
};

/// The register class of a handle: t, u, b or s.
char getRegisterLetter(const TargetExtType *type);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_TRANSLATE_DECLARATIONS_H
