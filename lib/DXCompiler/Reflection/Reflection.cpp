// Finds the parts that reflection reads.

#include "Reflection.h"

#include "HLSLRes/Target/DXIL/ContainerParts.h"

namespace mlir::hlslres::dxc {

Status reflect(StringRef bytes, const Guid &wanted, void **reflection) {
  if (give(reflection, nullptr) != Status::Ok)
    return Status::NullPointer;
  llvm::Expected<ContainerParts> parts =
      bytes.starts_with(part_names::reflection)
          ? ContainerParts::parseReflection(bytes)
          : ContainerParts::parse(bytes);
  if (!parts) {
    llvm::consumeError(parts.takeError());
    return Status::InvalidArgument;
  }
  const std::string *program = parts->find(part_names::reflection);
  if (!program)
    program = parts->find(part_names::program);
  if (!program)
    return Status::MissingPart;
  const std::string *runtimeData = parts->find(part_names::runtimeData);
  return runtimeData
             ? reflectLibrary(*program, *runtimeData, wanted, reflection)
             : reflectShader(*program, wanted, reflection);
}

} // namespace mlir::hlslres::dxc
