// Registers the dialects. It is apart from the passes, so that a program which
// only compiles does not link their registry.

#include "HLSLRes/InitAll.h"

#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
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

void hlslres::registerKernelDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, DLTIDialect, gpu::GPUDialect,
                  index::IndexDialect, memref::MemRefDialect>();
}
