// The translations that start from the llvm and dxil dialects.

#include "DXILTranslations.h"

#include "HLSLRes/Conversion/HLSLResToDXIL/Passes.h"
#include "HLSLRes/Dialect/DXIL/Dialect.h"
#include "HLSLRes/InitAll.h"
#include "HLSLRes/Target/DXIL/Container.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-translate/Translation.h"

using namespace mlir;
using namespace mlir::hlslres;

template <LogicalResult (*write)(ModuleOp, SmallVectorImpl<char> &)>
static LogicalResult printBytes(ModuleOp module, raw_ostream &os) {
  SmallString<0> bytes;
  if (failed(write(module, bytes)))
    return failure();
  os << bytes;
  return success();
}

/// The module may be written by hand, and an invalid one must not be signed.
static LogicalResult writeValidContainer(ModuleOp module,
                                         SmallVectorImpl<char> &bytes) {
  PassManager pm(module->getName());
  pm.addPass(createDXILVerifyProfilePass({/*checkFlags=*/true}));
  return success(succeeded(writeDXILContainer(module, bytes)) &&
                 succeeded(pm.run(module)));
}

static void add(StringRef name, StringRef description,
                LogicalResult (*print)(ModuleOp, raw_ostream &)) {
  TranslateFromMLIRRegistration registration(
      name, description,
      [print](ModuleOp module, raw_ostream &os) { return print(module, os); },
      [](DialectRegistry &registry) {
        registerDialects(registry);
        registry.insert<dxil::DXILDialect, LLVM::LLVMDialect>();
      });
}

void hlslres::registerDXILTranslations() {
  add("dxil-to-container", "Write a signed DXIL container",
      printBytes<writeValidContainer>);
  add("dxil-to-bitcode", "Write DXIL's LLVM 3.7 bitcode",
      printBytes<writeDXILBitcode>);
  add("dxil-to-assembly", "Print DXIL with its pointers typed", printDXIL);
  add("dxil-to-llvmir", "Print DXIL as IR that LLVM 22 reads",
      printDXILAsLLVMIR);
}
