// The parts of a shader's reflection that launching it needs.

#ifndef HLSLRES_LIB_RUNTIME_KERNELS_REFLECTION_H
#define HLSLRES_LIB_RUNTIME_KERNELS_REFLECTION_H

#include "Kernel.h"

namespace runner {

struct MatrixProduct {
  uint64_t m, n, k;
  std::string aType, bType, resultType;
};

struct KernelReflection {
  /// Refuses what is not one compute shader for Vulkan over single buffers.
  static llvm::Expected<KernelReflection> read(const llvm::json::Value &json);

  /// Names the first thing that the device lacks.
  llvm::Error check(const Device &device) const;

  std::string name;
  Grid threads;
  VulkanNeeds needs;
  std::vector<MatrixProduct> matrixProducts;
  std::vector<KernelResource> resources;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_KERNELS_REFLECTION_H
