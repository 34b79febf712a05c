// The generated transform operations, and their registration.

#include "HLSLRes/TransformOps/Extension.h"

#include "Apply.h"
#include "HLSLRes/Conversion/GPUToHLSLRes/Passes.h"
#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Conversion/HLSLResToSPIRV/HLSLResToSPIRV.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "HLSLRes/Transforms/Patterns.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

// With assertions this header calls checks that a release of MLIR lacks.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define NDEBUG
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#pragma pop_macro("NDEBUG")

#define GET_OP_CLASSES
#include "HLSLRes/TransformOps/Ops.h.inc"

#define GET_OP_CLASSES
#include "HLSLRes/TransformOps/Ops.cpp.inc"

using namespace mlir;

namespace {

struct PatternSetExtension
    : transform::TransformDialectExtension<PatternSetExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PatternSetExtension)
  using Base::Base;

  void init() {
    // The registered sets load what else they make, along with hlslres.
    declareGeneratedDialect<hlslres::HLSLResDialect>();
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<cf::ControlFlowDialect>();
    declareGeneratedDialect<math::MathDialect>();
    declareGeneratedDialect<ub::UBDialect>();
    declareGeneratedDialect<vector::VectorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "HLSLRes/TransformOps/Ops.cpp.inc"
        >();
  }
};

} // namespace

void hlslres::registerTransformOps(DialectRegistry &registry) {
  registry.addExtensions<PatternSetExtension>();
}
