// Registers everything that HLSLRes offers.

#include "HLSLRes/InitAll.h"

#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/Transforms/Passes.h"
#include "TextualPipelines.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

void hlslres::registerDialects(DialectRegistry &registry) {
  registry.insert<HLSLResDialect, arith::ArithDialect, cf::ControlFlowDialect,
                  func::FuncDialect, math::MathDialect, scf::SCFDialect,
                  ub::UBDialect, vector::VectorDialect>();
}

void hlslres::registerPatternSets(DialectRegistry &registry) {
  registerTransformPatternSets(registry);
  registerBindingsPatternSets(registry);
}

void hlslres::registerPasses() {
  registerTransformPasses();
  registerBindingsPasses();
  registerTextualPipelines();
}
