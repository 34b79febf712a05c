// Gives opaque pointers the types that DXIL wants.
//
// A variable is a scalar or an array of scalars, and the validator wants every
// access to start from the variable itself. So a chain of getelementptr, of any
// depth and over any array types, only adds up an index, and the pointer is
// made at the access: the variable, one getelementptr if it is an array, and a
// bitcast only if its scalar is not the accessed type.
//
// What is passed to another shader or function has structure, and there each
// getelementptr stays as it is.

#ifndef HLSLRES_LIB_TARGET_DXIL_TRANSLATE_POINTERS_H
#define HLSLRES_LIB_TARGET_DXIL_TRANSLATE_POINTERS_H

#include "Constants.h"

namespace mlir::hlslres::dxil {

/// Takes each pointer's definition before its uses. New instructions go to the
/// end of the given block.
class PointerTyper {
public:
  PointerTyper(typed::Program &program, ConstantTranslator &constants,
               std::function<bool(unsigned, unsigned)> dominates)
      : program(program), constants(constants),
        dominates(std::move(dominates)) {}

  LogicalResult addGlobal(LLVM::AddressOfOp op, LLVM::GlobalOp global);
  LogicalResult addLocal(LLVM::AllocaOp op, unsigned block);
  /// A pointer that has its type already.
  void addTyped(Value pointer, const typed::Value *typed) {
    addresses[pointer] = {typed->type->getElement(), nullptr, typed};
  }
  /// `indices` are the operation's dynamic ones.
  LogicalResult addStep(LLVM::GEPOp op, ArrayRef<const typed::Value *> indices,
                        unsigned block);
  void addAlias(Value alias, Value pointer) {
    addresses[alias] = addresses.lookup(pointer);
  }

  /// Returns `pointer` as a pointer to `accessed`, or null after an error.
  const typed::Value *getPointer(Value pointer, const typed::Type *accessed,
                                 unsigned block, Location location);

  /// The pointer to a whole variable, or null after an error.
  const typed::Value *getWhole(Value pointer, Location location);

private:
  struct Address {
    /// The variable's type, and the variable: one of the next two.
    const typed::Type *type = nullptr;
    LLVM::GlobalOp global;
    const typed::Value *local = nullptr;
    /// Both count from the variable's start, modulo 2^32 as DXIL's pointers do.
    const typed::Value *elements = nullptr;
    uint32_t bytes = 0;
  };

  FailureOr<Address> findAddress(Value pointer, Location location);
  LogicalResult addStructuredStep(LLVM::GEPOp op,
                                  ArrayRef<const typed::Value *> indices,
                                  unsigned block);
  LogicalResult advance(Address &address, const typed::Value *index,
                        uint32_t stride, unsigned block, Location location);
  const typed::Value *makeElementPointer(const Address &address, unsigned block,
                                         Location location);
  const typed::Value *compute(typed::Operator op, const typed::Value *left,
                              const typed::Value *right, unsigned block);

  typed::Program &program;
  ConstantTranslator &constants;
  DenseMap<Value, Address> addresses;
  /// With its block: accesses share a pointer that dominates them.
  DenseMap<std::pair<Value, const typed::Type *>,
           SmallVector<std::pair<unsigned, const typed::Value *>, 1>>
      pointers;
  std::function<bool(unsigned, unsigned)> dominates;
};

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_TRANSLATE_POINTERS_H
