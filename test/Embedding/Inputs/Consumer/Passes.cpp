// Runs a pipeline of HLSLRes from C++.

#include "HLSLRes/Transforms/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/InitAll.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

int main() {
  DialectRegistry registry;
  hlslres::registerDialects(registry);
  MLIRContext context(registry);
  context.loadDialect<hlslres::HLSLResDialect>();
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  PassManager passes(&context);
  passes.addPass(hlslres::createRemoveDeadResourcesPass());
  return failed(passes.run(*module));
}
