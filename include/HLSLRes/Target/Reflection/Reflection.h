// Describes compiled shaders to the application that runs them.

#ifndef HLSLRES_TARGET_REFLECTION_REFLECTION_H
#define HLSLRES_TARGET_REFLECTION_REFLECTION_H

#include "HLSLRes/Analysis/Layout.h"
#include "mlir/IR/BuiltinOps.h"

#include <map>

namespace mlir::hlslres {

/// One shader, and what the back ends found out about it.
struct ReflectedShader {
  struct Capability {
    std::string name;
    /// Empty if every device has it.
    std::string vulkanFeature;
    /// Of the operation that needs it.
    Location location;
  };

  /// An entry of VkCooperativeMatrixPropertiesKHR that the device must have.
  struct MatrixProduct {
    uint32_t m, n, k;
    /// Such as `VK_COMPONENT_TYPE_FLOAT16_KHR`.
    std::string aType, bType, resultType;
  };

  /// The module after each API's binding phase; null if it was not built.
  ModuleOp d3d12, vulkan;

  uint64_t shaderFlags = 0;
  std::vector<std::string> shaderFlagNames;

  LayoutOption layout = LayoutOption::Default;
  bool flattenArrays = false;
  std::vector<Capability> capabilities;
  std::vector<std::string> extensions;
  /// The features that no capability stands for; these have no `name`.
  std::vector<Capability> otherFeatures;
  std::vector<MatrixProduct> matrixProducts;
  /// By a resource's symbol, the VkFormat that its views must have.
  std::map<std::string, std::string, std::less<>> imageFormats;
};

enum class ReflectionFormat {
  /// As docs/reflection.schema.json describes it.
  JSON,
  /// For people to read.
  Table,
};

/// Describes one shader, or a set whose bindings are linked.
LogicalResult printReflection(ArrayRef<ReflectedShader> shaders,
                              ReflectionFormat format, raw_ostream &os);

} // namespace mlir::hlslres

#endif // HLSLRES_TARGET_REFLECTION_REFLECTION_H
