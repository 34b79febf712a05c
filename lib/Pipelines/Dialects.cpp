// Registers the dialects. It is apart from the passes, so that a program which
// only compiles links neither their registry nor the gpu dialect.

#include "HLSLRes/InitAll.h"

#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

void hlslres::registerDialects(DialectRegistry &registry) {
  registry.insert<HLSLResDialect, arith::ArithDialect, cf::ControlFlowDialect,
                  func::FuncDialect, math::MathDialect, scf::SCFDialect,
                  ub::UBDialect, vector::VectorDialect>();
  registry.insert<dxil::DXILDialect, LLVM::LLVMDialect>();
  spirv_ext::registerOps(registry);
}
