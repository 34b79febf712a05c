// From the parameters of MLIR's launch to the resources of a kernel.

#ifndef HLSLRES_LIB_RUNTIME_KERNELS_ARGUMENTS_H
#define HLSLRES_LIB_RUNTIME_KERNELS_ARGUMENTS_H

#include "Runtime.h"

#include <deque>

namespace runner {

/// How the host passes one argument of a `gpu.func`.
struct ArgumentType {
  /// Empty for a scalar or a vector.
  std::optional<uint64_t> rank;
  /// Of a memref's element, or of a lane.
  uint64_t elementSize = 0;
  uint64_t lanes = 1;
  bool isIndex = false;
  /// The bytes of a memref with a static shape, which a bare pointer needs.
  uint64_t staticSize = 0;
};

bool fromJSON(const llvm::json::Value &value, ArgumentType &type,
              llvm::json::Path path);

/// Names the memory of one launch as convert-gpu-to-hlslres names resources.
class LaunchMemory {
public:
  explicit LaunchMemory(const Kernel &kernel);

  /// Each parameter is the address of a scalar, or of a descriptor's field.
  llvm::Error add(llvm::ArrayRef<ArgumentType> types,
                  llvm::ArrayRef<void *> parameters,
                  std::array<int64_t, 3> groups);

  llvm::StringMap<Span> spans;

private:
  llvm::Error addMemRef(const std::string &name, const ArgumentType &type,
                        llvm::ArrayRef<void *> fields);
  llvm::Error addNumbers(const std::string &name, const ArgumentType &type,
                         const void *lanes);
  Span reserve(const KernelResource &resource, size_t size);

  const Kernel &kernel;
  const KernelResource *constants;
  std::deque<std::string> storage;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_KERNELS_ARGUMENTS_H
