// hlslres-mix-patterns INPUT
//
// Lowers to SPIR-V as a downstream compiler would: in one conversion with our
// patterns, upstream's, and one of its own for "downstream.first_word".

#include "HLSLRes/Conversion/HLSLResToSPIRV/HLSLResToSPIRV.h"
#include "HLSLRes/InitAll.h"
#include "mlir/Conversion/ArithToSPIRV/ArithToSPIRV.h"
#include "mlir/Conversion/FuncToSPIRV/FuncToSPIRV.h"
#include "mlir/Conversion/MathToSPIRV/MathToSPIRV.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace {
struct LowerFirstWord : ConversionPattern {
  LowerFirstWord(const TypeConverter &converter, MLIRContext *context)
      : ConversionPattern(converter, "downstream.first_word", 1, context) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    Value zero = spirv::ConstantOp::getZero(rewriter.getI32Type(), op->getLoc(),
                                            rewriter);
    Value word = spirv::AccessChainOp::create(rewriter, op->getLoc(),
                                              operands[0], {zero, zero});
    rewriter.replaceOpWithNewOp<spirv::LoadOp>(op, word);
    return success();
  }
};
} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  hlslres::registerDialects(registry);
  MLIRContext context(registry);
  context.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> module;
  if (argc != 2 || !(module = parseSourceFile<ModuleOp>(argv[1], &context)))
    return 1;

  hlslres::HLSLResToSPIRVTypeConverter converter(*module);
  RewritePatternSet patterns(&context);
  hlslres::populateHLSLResToSPIRVPatterns(converter, patterns);
  arith::populateArithToSPIRVPatterns(converter, patterns);
  populateMathToSPIRVPatterns(converter, patterns);
  populateFuncToSPIRVPatterns(converter, patterns);
  populateBuiltinFuncToSPIRVPatterns(converter, patterns);
  patterns.add<LowerFirstWord>(converter, &context);
  if (failed(hlslres::convertToSPIRVModule(*module, converter,
                                           std::move(patterns))))
    return 1;
  module->print(llvm::outs());
  return 0;
}
