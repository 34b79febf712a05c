// A table by value, for passes that go through a function in order.

#ifndef HLSLRES_LIB_UTILS_FLOW_VALUETABLE_H
#define HLSLRES_LIB_UTILS_FLOW_VALUETABLE_H

#include "mlir/IR/Value.h"

namespace mlir::hlslres {

/// MLIR's hash scatters neighbouring values over the table, so in a large
/// function each look-up waits for memory. The plain address keeps them close.
struct ValueAddressInfo : DenseMapInfo<Value> {
  static unsigned getHashValue(Value value) {
    return DenseMapInfo<void *>::getHashValue(value.getAsOpaquePointer());
  }
};

template <typename T>
using ValueTable = llvm::DenseMap<Value, T, ValueAddressInfo>;

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_UTILS_FLOW_VALUETABLE_H
