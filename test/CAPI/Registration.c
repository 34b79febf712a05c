/* Parses a module and runs one of our passes through MLIR's C API. */

#include "HLSLRes-c/Registration.h"
#include "mlir-c/Pass.h"

#include <stdio.h>

static const char *source =
    "hlslres.resource @Dead : !hlslres.raw_buffer\n"
    "hlslres.entry_point compute @main threads [1, 1, 1]\n"
    "func.func @main() { return }\n";

static void print(MlirStringRef text, void *userData) {
  fwrite(text.data, 1, text.length, stdout);
}

int main(void) {
  MlirStringRef name =
      mlirDialectHandleGetNamespace(mlirGetDialectHandle__hlslres__());
  printf("handle of %.*s\n", (int)name.length, name.data);

  hlslresRegisterPasses();
  hlslresRegisterPasses();
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  hlslresRegisterDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);

  MlirModule module =
      mlirModuleCreateParse(context, mlirStringRefCreateFromCString(source));
  if (mlirModuleIsNull(module))
    return 1;
  MlirOperation op = mlirModuleGetOperation(module);
  MlirPassManager passes = mlirPassManagerCreate(context);
  MlirStringRef pipeline = mlirStringRefCreateFromCString(
      "builtin.module(hlslres-remove-dead-resources)");
  bool ran =
      mlirLogicalResultIsSuccess(mlirParsePassPipeline(
          mlirPassManagerGetAsOpPassManager(passes), pipeline, print, NULL)) &&
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, op));
  mlirOperationPrint(op, print, NULL);

  mlirPassManagerDestroy(passes);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return !ran;
}
