// The facts that both reflection formats print.

#ifndef HLSLRES_LIB_TARGET_REFLECTION_SUMMARY_H
#define HLSLRES_LIB_TARGET_REFLECTION_SUMMARY_H

#include "HLSLRes/Analysis/RootSignature.h"
#include "HLSLRes/Target/Reflection/Reflection.h"

#include <set>

namespace mlir::hlslres::reflection {

/// Types and flattened arrays can stand for far more entries than a module has
/// bytes. Reflection refuses to list more than this.
constexpr size_t maxEntries = 1 << 20;

using Stages = std::set<Stage>;

/// A member of a buffer's element. Members are listed depth first.
struct MemberLayout {
  StringRef name;
  Type type;
  ScalarFlags scalar;
  unsigned depth;
  /// From the start of the enclosing struct.
  uint64_t offset;
  uint64_t size;
  /// Between the innermost elements of an array; 0 for other types.
  uint64_t arrayStride;
  /// Between the stored vectors of a matrix; 0 for other types.
  uint64_t matrixStride;
};

/// A resource on one API.
struct BoundResource {
  /// Null if no shader that was built for the API has the resource.
  ResourceOp op;
  Stages stages;
  /// Vulkan only.
  BindingAttr counter;
  bool isFlattened = false;
  StringRef imageFormat;
  /// The size of a constant buffer or the stride of a structured one.
  uint64_t bytes = 0;
  std::vector<MemberLayout> members;
  /// Direct3D only. A root signature may bind a register once for each stage.
  std::map<Stage, RootSignature::Place> places;
};

struct Resource {
  /// Unique, but for cbuffers of one name.
  std::string name;
  Access access = Access::None;
  bool isNonUniform = false;
  Stages stages;
  BoundResource d3d12, vulkan;

  ResourceOp getOp() const { return d3d12.op ? d3d12.op : vulkan.op; }
  StringRef getName() const { return name; }
};

struct SignatureElement {
  StageVariableOp op;
  /// Empty for a built-in, and if Vulkan was not built.
  std::optional<uint32_t> location;
  /// Whether the code reads or writes it.
  bool isUsed = false;
};

struct EntryPoint {
  EntryPointOp op;
  const ReflectedShader *shader;
  std::vector<SignatureElement> inputs, outputs;
  std::vector<std::string> resources;
  /// By id.
  std::map<uint32_t, Type> specializationConstants;
};

struct SetBinding {
  StringRef descriptorType;
  /// 0 is unbounded.
  uint32_t count = 1;
  Stages stages;
  std::vector<std::string> resources;
};

struct Summary {
  std::vector<EntryPoint> entryPoints;
  std::vector<Resource> resources;
  /// Empty if Direct3D was not built.
  std::string rootSignature;
  bool hasVulkan = false;
  /// By set and binding.
  std::map<uint32_t, std::map<uint32_t, SetBinding>> setLayouts;
  /// By size; every range starts at byte 0.
  std::map<uint64_t, Stages> pushConstantRanges;
};

/// Sets `bytes` and `members`, and takes the latter's number from `budget`.
LogicalResult layOut(BoundResource &resource, LayoutOption option,
                     size_t &budget);

/// Sets `setLayouts` and `pushConstantRanges` from the resources.
LogicalResult addVulkanLayout(Summary &summary);

void printJSON(const Summary &summary, raw_ostream &os);
void printTable(const Summary &summary, raw_ostream &os);

/// HLSL's name, such as `RWStructuredBuffer`.
std::string getKindName(ResourceOp resource);
/// Such as `float3`, `uint[4]` or a struct's name. Integers whose sign is not
/// known are written as `i32` and `i32x3`.
std::string getTypeName(Type type, ScalarFlags flags = ScalarFlags::None);
/// Of a resource that has an element type.
std::string getElementTypeName(ResourceOp resource);
/// Such as `VK_DESCRIPTOR_TYPE_SAMPLER`.
StringRef getDescriptorType(ResourceType type);
/// `none`, `read`, `write` or `read_write`.
StringRef getAccessName(Access access);
/// `increment`, `decrement` or `both`; empty if the counter is not used.
StringRef getCounterUseName(Access access);

} // namespace mlir::hlslres::reflection

#endif // HLSLRES_LIB_TARGET_REFLECTION_SUMMARY_H
