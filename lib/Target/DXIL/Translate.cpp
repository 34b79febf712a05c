#include "Translate.h"

namespace mlir::hlslres::dxil {

LogicalResult translateProgram(const Shader &shader, typed::Program &program,
                               Purpose purpose) {
  Translation translation(shader, program, purpose);
  if (failed(translateFunctions(translation)) ||
      failed(translateMetadata(translation)))
    return failure();
  program.dataLayout =
      shader.hasNative16BitTypes
          ? "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-"
            "f64:64-n8:16:32:64"
          : "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-"
            "f64:64-n8:16:32:64";
  return success();
}

FailureOr<Shader> translateModule(ModuleOp module, typed::Program &program) {
  FailureOr<Shader> shader = Shader::gather(module);
  if (failed(shader) || failed(translateProgram(*shader, program)))
    return failure();
  return shader;
}

} // namespace mlir::hlslres::dxil
