// Registers HLSLRes with MLIR's C API.

#include "HLSLRes-c/Registration.h"

#include "HLSLRes/Dialect/HLSLRes/Dialect.h"
#include "HLSLRes/InitAll.h"
#include "mlir/CAPI/Registration.h"

#include <mutex>

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(HLSLRes, hlslres,
                                      mlir::hlslres::HLSLResDialect)

void hlslresRegisterDialects(MlirDialectRegistry registry) {
  mlir::hlslres::registerDialects(*unwrap(registry));
  mlir::hlslres::registerPatternSets(*unwrap(registry));
}

void hlslresRegisterPasses() {
  static std::once_flag once;
  std::call_once(once, mlir::hlslres::registerPasses);
}
