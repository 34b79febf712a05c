// Warns of buffers whose bytes mean one thing in DXIL and another in SPIR-V.

#include "HLSLRes/Bindings/Passes.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "llvm/Support/FormatVariadic.h"

#include <deque>

namespace mlir::hlslres {
#define GEN_PASS_DEF_WARNLAYOUTMISMATCHPASS
#include "HLSLRes/Bindings/Passes.h.inc"
} // namespace mlir::hlslres

using namespace mlir;
using namespace mlir::hlslres;

static std::string describe(const Twine &what, uint64_t dxil, uint64_t spirv) {
  return llvm::formatv("{0} {1} in DXIL and {2} in SPIR-V", what, dxil, spirv);
}

/// Describes the outermost difference; empty if there is none.
static std::string findDifference(ResourceType buffer, LayoutOption option) {
  LayoutRules dxilRules = getLayoutRules(buffer, LayoutOption::DXIL);
  LayoutRules spirvRules = getLayoutRules(buffer, option);
  if (dxilRules == spirvRules)
    return "";
  Layout dxil(dxilRules), spirv(spirvRules);
  Type element = buffer.getElementType();

  std::deque<std::pair<Type, std::string>> worklist{{element, "the element"}};
  DenseSet<Type> seen;
  for (; !worklist.empty(); worklist.pop_front()) {
    auto [type, name] = worklist.front();
    if (!seen.insert(type).second)
      continue;
    const TypeLayout &a = dxil.get(type), &b = spirv.get(type);
    if (auto record = dyn_cast<StructType>(type)) {
      for (auto [index, member] : llvm::enumerate(record.getMembers())) {
        std::string memberName =
            llvm::formatv("member '{0}' of '{1}'", member.name.getValue(),
                          record.getName().getValue());
        if (a.offsets[index] != b.offsets[index])
          return describe(memberName + " is at byte", a.offsets[index],
                          b.offsets[index]);
        worklist.emplace_back(member.type, memberName);
      }
    } else if (getNumParts(type) > 1 && a.stride != b.stride) {
      return describe(name + " has a stride of", a.stride, b.stride);
    } else if (auto array = dyn_cast<ArrayType>(type)) {
      worklist.emplace_back(array.getElementType(), name);
    }
  }
  uint64_t a = dxil.getArrayStride(element), b = spirv.getArrayStride(element);
  if (isa<ConstantBufferType>(buffer) || a == b)
    return "";
  return describe("its elements have a stride of", a, b);
}

namespace {

struct WarnLayoutMismatch
    : hlslres::impl::WarnLayoutMismatchPassBase<WarnLayoutMismatch> {
  using Base::Base;

  void runOnOperation() override {
    markAllAnalysesPreserved();
    DenseMap<Type, std::string> differences;
    for (ResourceOp resource : getOperation().getOps<ResourceOp>()) {
      ResourceType type = resource.getType();
      if (resource.getUnused() ||
          !isa<ConstantBufferType, StructuredBufferType>(type))
        continue;
      auto [difference, isNew] = differences.try_emplace(type);
      if (isNew)
        difference->second = findDifference(type, layout);
      if (difference->second.empty())
        continue;
      Location loc = resource.getLoc();
      (refuse ? emitError(loc) : emitWarning(loc))
          << "'" << resource.getDisplayName()
          << "' is laid out differently on the two targets: "
          << difference->second
          << (refuse ? "; -fvk-use-dx-layout makes them agree, and "
                       "-Wno-layout-mismatch lets them differ"
                     : " [-Wlayout-mismatch]");
      if (refuse)
        signalPassFailure();
    }
  }
};

} // namespace
