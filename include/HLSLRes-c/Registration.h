/* Registers HLSLRes with MLIR's C API. Link HLSLRes::CAPI. */

#ifndef HLSLRES_C_REGISTRATION_H
#define HLSLRES_C_REGISTRATION_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The handle of the hlslres dialect alone. Since API version 1. */
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(HLSLRes, hlslres);

/** Adds our dialects, and the upstream ones that our modules hold before and
 *  after lowering. Since API version 1. */
MLIR_CAPI_EXPORTED void hlslresRegisterDialects(MlirDialectRegistry registry);

/** Adds our passes and pipelines to MLIR's global registry. Any thread may call
 *  it, any number of times. Since API version 1. */
MLIR_CAPI_EXPORTED void hlslresRegisterPasses(void);

#ifdef __cplusplus
}
#endif

#endif /* HLSLRES_C_REGISTRATION_H */
