// Finds the part of a root signature that binds a resource.

#include "Terms.h"

#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::hlslres;
namespace dxbc = llvm::dxbc;
using RangeType = llvm::dxil::ResourceClass;

static constexpr uint64_t endOfSpace = uint64_t(1) << 32;

bool RootSignature::overlaps(dxbc::ShaderVisibility visibility, RangeType type,
                             uint32_t space, uint32_t first,
                             uint64_t end) const {
  auto next = ranges.upper_bound(
      {visibility, type, space, std::min(end, endOfSpace) - 1});
  if (next == ranges.begin())
    return false;
  auto [key, value] = *std::prev(next);
  return key == std::tuple(visibility, type, space, std::get<3>(key)) &&
         first < value.first;
}

RootSignature::RootSignature(llvm::mcdxbc::RootSignatureDesc given)
    : description(std::move(given)) {
  auto add = [&](dxbc::ShaderVisibility visibility, RangeType type,
                 uint32_t space, uint32_t first, uint32_t count, Place place) {
    uint64_t end =
        count == unboundedCount ? endOfSpace : uint64_t(first) + count;
    for (const auto &other : dxbc::getShaderVisibility())
      if (llvm::is_contained({visibility, dxbc::ShaderVisibility::All},
                             other.Value) ||
          visibility == dxbc::ShaderVisibility::All)
        hasConflict |= overlaps(other.Value, type, space, first, end);
    hasConflict |= end > endOfSpace || space >= firstReservedSpace;
    ranges.try_emplace({visibility, type, space, first}, end, place);
  };
  const auto &parameters = description.ParametersContainer;
  for (uint32_t index = 0; index < parameters.size(); ++index) {
    const auto &info = parameters.getInfo(index);
    if (info.Type == dxbc::RootParameterType::DescriptorTable) {
      uint64_t offset = 0;
      for (const auto &range : parameters.getDescriptorTable(info.Location)) {
        if (range.OffsetInDescriptorsFromTableStart != appendOffset)
          offset = range.OffsetInDescriptorsFromTableStart;
        add(info.Visibility, range.RangeType, range.RegisterSpace,
            range.BaseShaderRegister, range.NumDescriptors,
            {Place::Table, index, offset});
        offset += range.NumDescriptors;
      }
    } else if (info.Type == dxbc::RootParameterType::Constants32Bit) {
      const auto &constants = parameters.getConstant(info.Location);
      add(info.Visibility, RangeType::CBuffer, constants.RegisterSpace,
          constants.ShaderRegister, 1, {Place::Constants, index, 0});
    } else {
      const auto &descriptor = parameters.getRootDescriptor(info.Location);
      add(info.Visibility,
          info.Type == dxbc::RootParameterType::CBV   ? RangeType::CBuffer
          : info.Type == dxbc::RootParameterType::SRV ? RangeType::SRV
                                                      : RangeType::UAV,
          descriptor.RegisterSpace, descriptor.ShaderRegister, 1,
          {Place::Descriptor, index, 0});
    }
  }
  for (auto [index, sampler] : llvm::enumerate(description.StaticSamplers))
    add(sampler.ShaderVisibility, RangeType::Sampler, sampler.RegisterSpace,
        sampler.ShaderRegister, 1, {Place::StaticSampler, uint32_t(index), 0});
}

std::optional<RootSignature::Place> RootSignature::find(ResourceOp resource,
                                                        Stage stage) const {
  BindingAttr binding = resource.getD3d12Attr();
  if (!binding)
    return std::nullopt;
  uint32_t space = *binding.getSpace(), first = *binding.getNumber();
  // An unbounded array has as many elements as its range gives it.
  uint64_t end =
      uint64_t(first) +
      (resource.getRange() == ResourceOp::unbounded ? 1 : resource.getRange());
  RangeType type = getRangeType(resource);
  for (auto visibility : {getVisibility(stage), dxbc::ShaderVisibility::All}) {
    auto next = ranges.upper_bound({visibility, type, space, first});
    if (next == ranges.begin())
      continue;
    auto [key, value] = *std::prev(next);
    uint32_t start = std::get<3>(key);
    if (key == std::tuple(visibility, type, space, start) &&
        end <= value.first) {
      value.second.offset += first - start;
      return value.second;
    }
  }
  return std::nullopt;
}
