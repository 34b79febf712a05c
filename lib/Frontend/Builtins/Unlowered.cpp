// The builtins that are checked, so that a header may hold them, but refused
// where an entry point reaches them.

#include "Builtin.h"

namespace mlir::hlslres::frontend {
namespace {

constexpr Builtin unlowered(StringLiteral name, StringLiteral signature,
                            bool (*isMethodOf)(const ObjectClass &) = nullptr) {
  return {name, signature, Scalars::Any, nullptr, Traits::Effects,
          0,    isMethodOf};
}

using O = const ObjectClass &;
constexpr auto isRecord = [](O o) { return o.name.contains("Record"); };
constexpr auto isNode = [](O o) { return o.name.contains("Node"); };
constexpr auto isNodeOutput = [](O o) { return o.name == "NodeOutput"; };

// clang-format off
constexpr StringLiteral getsUint = "uint ()",
  ofOldSampler = "float4 (any sampler, any location[, any ddx, any ddy])";

constexpr Builtin unloweredBuiltins[] = {
  unlowered("abort", "void ()"), unlowered("DebugBreak", "void ()"),
  unlowered("tex1D", ofOldSampler), unlowered("tex2D", ofOldSampler), unlowered("tex3D", ofOldSampler),
  unlowered("texCUBE", ofOldSampler), unlowered("tex2Dbias", ofOldSampler),
  unlowered("tex2Dgrad", ofOldSampler), unlowered("tex2Dlod", ofOldSampler),
  unlowered("tex2Dproj", ofOldSampler),

  unlowered("GetRemainingRecursionLevels", getsUint),
  unlowered("Get", "E ()", isRecord), unlowered("Get", "E (uint index)", isRecord),
  unlowered("Count", getsUint, isNode), unlowered("IsValid", "bool ()", isNode),
  unlowered("OutputComplete", "void ()", isRecord), unlowered("FinishedCrossGroupSharing", "bool ()", isRecord),
  unlowered("GetThreadNodeOutputRecords", "ThreadNodeOutputRecords (uint count)", isNodeOutput),
  unlowered("GetGroupNodeOutputRecords", "GroupNodeOutputRecords (uint count)", isNodeOutput),
  unlowered("ThreadIncrementOutputCount", "void (uint count)", isNode),
  unlowered("GroupIncrementOutputCount", "void (uint count)", isNode),

};
// clang-format on

} // namespace

BuiltinFamily getUnloweredBuiltins() {
  return {"Checked, but refused where an entry point reaches them",
          unloweredBuiltins};
}

} // namespace mlir::hlslres::frontend
