// The pass of hlslres-reduce.

#ifndef HLSLRES_REDUCER_PASSES_H
#define HLSLRES_REDUCER_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::hlslres {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "HLSLRes/Reducer/Passes.h.inc"

} // namespace mlir::hlslres

#endif // HLSLRES_REDUCER_PASSES_H
