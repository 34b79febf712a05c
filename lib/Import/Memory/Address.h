// Takes LLVM's pointers and types apart.

#ifndef HLSLRES_LIB_IMPORT_MEMORY_ADDRESS_H
#define HLSLRES_LIB_IMPORT_MEMORY_ADDRESS_H

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Value.h"

namespace llvm::hlslres {

/// `root + offset + sum(index * scale)`, in bytes of the input's data layout.
struct Address {
  struct Term {
    Value *index;
    int64_t scale;
  };

  Value *root = nullptr;
  int64_t offset = 0;
  SmallVector<Term, 2> terms;
  /// Whether `offset` alone points into the arrays that the terms index. The
  /// optimiser breaks this when it moves the -1 of `a[i - 1]` into the offset.
  bool isOffsetInBounds = true;
};

Address decompose(Value *pointer, const DataLayout &layout);

/// The type of what an address's root points to; null if it is unknown, as in a
/// byte-address buffer or a SPIR-V image.
Type *getRootType(Value *root);

/// The pointer that an instruction loads, stores or updates, and the type
/// there.
Use *getAccessedPointer(Instruction &instruction);
Type *getAccessedType(Instruction &instruction);

bool isHandle(const Type *type);
bool containsHandle(const Type *type);
/// Such as "dx.RawBuffer", as the input spelt it.
StringRef getHandleName(const TargetExtType *type);

/// Whether a struct's member of this type is a hole.
bool isPadding(const Type *type);

/// The element of a structured buffer, the struct of a constant buffer or the
/// texel of a DXIL handle; otherwise null.
Type *getContainedType(const TargetExtType *handle, const DataLayout &layout);

/// Whether it is a `dx.Layout` or `spirv.Layout`: a struct with its offsets.
bool isLayoutType(const Type *type);
/// The struct with padding that stands for such a type; null if its members
/// overlap or are out of order.
Type *expandLayoutType(Type *type, const DataLayout &layout);

/// A cbuffer writes an array as `{[count - 1 x {element, padding}], element}`.
struct PaddedArray {
  Type *element;
  Type *paddedElement;
  uint64_t count;
};
std::optional<PaddedArray> matchPaddedArray(Type *type);

/// The members of each cbuffer, after its handle's global. Unused ones are
/// null.
SmallVector<SmallVector<GlobalVariable *>> getConstantBuffers(Module &module);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_MEMORY_ADDRESS_H
