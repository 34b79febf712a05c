// The serialized form of a root signature. LLVM's reader trusts the offsets in
// it, so the words of an attribute are decoded here.

#include "Terms.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Frontend/HLSL/RootSignatureValidations.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::hlslres;
namespace dxbc = llvm::dxbc;
namespace mcdxbc = llvm::mcdxbc;
namespace rootsig = llvm::hlsl::rootsig;

namespace {

class Decoder {
public:
  explicit Decoder(ArrayRef<int32_t> words)
      : words(words), budget(words.size()) {}

  std::optional<mcdxbc::RootSignatureDesc> decode();

private:
  /// Reads the word at byte `at` and moves past it.
  uint32_t next(uint64_t &at) {
    valid &= at % 4 == 0 && at / 4 < words.size() && budget-- > 0;
    uint32_t word = valid ? words[at / 4] : 0;
    at += 4;
    return word;
  }
  float nextFloat(uint64_t &at) { return llvm::bit_cast<float>(next(at)); }
  uint32_t nextSince(uint32_t version, uint64_t &at) {
    return result.Version >= version ? next(at) : 0;
  }
  template <typename Enum>
  Enum nextEnum(uint64_t &at, ArrayRef<llvm::EnumEntry<Enum>> cases) {
    auto value = Enum(next(at));
    valid &= llvm::any_of(cases, [&](auto &c) { return c.Value == value; });
    return value;
  }

  mcdxbc::DescriptorTable decodeTable(uint64_t at);
  mcdxbc::RootDescriptor decodeDescriptor(uint64_t at);
  void decodeParameter(uint64_t &header);
  void decodeSampler(uint64_t &at);

  ArrayRef<int32_t> words;
  /// No word belongs to two records, which keeps the cost linear.
  int64_t budget;
  bool valid = true;
  mcdxbc::RootSignatureDesc result;
};

} // namespace

static bool isSound(const mcdxbc::DescriptorTable &table, uint32_t version) {
  auto isSampler = [](const mcdxbc::DescriptorRange &range) {
    return range.RangeType == llvm::dxil::ResourceClass::Sampler;
  };
  uint64_t offset = 0;
  for (const mcdxbc::DescriptorRange &range : table) {
    if (range.OffsetInDescriptorsFromTableStart != appendOffset)
      offset = range.OffsetInDescriptorsFromTableStart;
    if (offset > UINT32_MAX ||
        (range.NumDescriptors != unboundedCount &&
         offset + range.NumDescriptors - 1 > UINT32_MAX) ||
        !rootsig::verifyNumDescriptors(range.NumDescriptors) ||
        isSampler(range) != isSampler(table.Ranges.front()) ||
        !dxbc::isValidDescriptorRangeFlags(range.Flags) ||
        (range.Flags && !rootsig::verifyDescriptorRangeFlag(
                            version, range.RangeType,
                            dxbc::DescriptorRangeFlags(range.Flags))))
      return false;
    offset = rootsig::computeRangeBound(offset, range.NumDescriptors) + 1;
  }
  return true;
}

mcdxbc::DescriptorTable Decoder::decodeTable(uint64_t at) {
  mcdxbc::DescriptorTable table;
  uint32_t count = next(at);
  for (at = next(at); count && valid; --count) {
    uint32_t type = next(at);
    valid &= dxbc::isValidRangeType(type);
    table.Ranges.push_back({llvm::dxil::ResourceClass(type), next(at), next(at),
                            next(at), nextSince(2, at), next(at)});
  }
  valid = valid && isSound(table, result.Version);
  return table;
}

mcdxbc::RootDescriptor Decoder::decodeDescriptor(uint64_t at) {
  mcdxbc::RootDescriptor descriptor{next(at), next(at), nextSince(2, at)};
  valid &= !descriptor.Flags ||
           (dxbc::isValidRootDesciptorFlags(descriptor.Flags) &&
            rootsig::verifyRootDescriptorFlag(
                result.Version, dxbc::RootDescriptorFlags(descriptor.Flags)));
  return descriptor;
}

void Decoder::decodeParameter(uint64_t &header) {
  auto type = nextEnum(header, dxbc::getRootParameterTypes());
  auto visibility = nextEnum(header, dxbc::getShaderVisibility());
  uint64_t at = next(header);
  auto &parameters = result.ParametersContainer;
  if (type == dxbc::RootParameterType::DescriptorTable)
    parameters.addParameter(type, visibility, decodeTable(at));
  else if (type == dxbc::RootParameterType::Constants32Bit)
    parameters.addParameter(
        type, visibility, mcdxbc::RootConstants{next(at), next(at), next(at)});
  else
    parameters.addParameter(type, visibility, decodeDescriptor(at));
}

void Decoder::decodeSampler(uint64_t &at) {
  auto nextAddress = [&] {
    return nextEnum(at, dxbc::getTextureAddressModes());
  };
  result.StaticSamplers.push_back(
      {nextEnum(at, dxbc::getSamplerFilters()), nextAddress(), nextAddress(),
       nextAddress(), nextFloat(at), next(at),
       nextEnum(at, dxbc::getComparisonFuncs()),
       nextEnum(at, dxbc::getStaticBorderColors()), nextFloat(at),
       nextFloat(at), next(at), next(at),
       nextEnum(at, dxbc::getShaderVisibility()), nextSince(3, at)});
}

std::optional<mcdxbc::RootSignatureDesc> Decoder::decode() {
  uint64_t at = 0;
  result.Version = next(at);
  valid &= result.Version >= 1 && result.Version <= 3;
  uint32_t numParameters = next(at);
  uint64_t parameters = next(at);
  result.NumStaticSamplers = next(at);
  uint64_t samplers = next(at);
  result.Flags = next(at);
  valid &= parameters / 4 <= words.size() && samplers / 4 <= words.size() &&
           rootsig::verifyRootFlag(result.Flags);
  for (uint32_t i = 0; i < numParameters && valid; ++i)
    decodeParameter(parameters);
  for (uint32_t i = 0; i < result.NumStaticSamplers && valid; ++i)
    decodeSampler(samplers);
  if (!valid)
    return std::nullopt;
  return std::move(result);
}

/// Completes "the root signature ..."; empty if Direct3D's validator takes it.
static StringRef findRefusal(const mcdxbc::RootSignatureDesc &description) {
  if (description.Version > 2)
    return "has version 1.2, and a container can hold only 1.0 and 1.1";
  if (llvm::any_of(description.ParametersContainer.Tables,
                   [](const auto &table) { return table.Ranges.empty(); }))
    return "has a descriptor table without a range";
  for (const mcdxbc::StaticSampler &sampler : description.StaticSamplers) {
    if (!rootsig::verifyMipLODBias(sampler.MipLODBias))
      return "has a static sampler whose mipLODBias is not from -16 to 15.99";
    if (!rootsig::verifyMaxAnisotropy(sampler.MaxAnisotropy))
      return "has a static sampler whose maxAnisotropy is above 16";
    if (!rootsig::verifyLOD(sampler.MinLOD) ||
        !rootsig::verifyLOD(sampler.MaxLOD))
      return "has a static sampler whose minLOD or maxLOD is no number";
  }
  return "";
}

FailureOr<RootSignature> RootSignature::read(EntryPointOp entryPoint) {
  return read(entryPoint.getRootSignature().value_or(ArrayRef<int32_t>()),
              entryPoint.getLoc(), entryPoint.getFunction());
}

FailureOr<RootSignature> RootSignature::read(ArrayRef<int32_t> words,
                                             Location location,
                                             StringRef owner) {
  auto description = Decoder(words).decode();
  auto refuse = [&](StringRef fault) {
    return emitError(location)
           << "the root signature of '" << owner << "' " << fault;
  };
  if (!description)
    return refuse("is malformed");
  if (StringRef fault = findRefusal(*description); !fault.empty())
    return refuse(fault);
  RootSignature signature(std::move(*description));
  if (signature.hasConflict)
    return refuse("binds a register twice, or one that does not exist");
  return signature;
}

SmallVector<int32_t> RootSignature::encode() const {
  return encodeRootSignature(description);
}

SmallVector<int32_t>
hlslres::encodeRootSignature(mcdxbc::RootSignatureDesc placed) {
  SmallString<256> bytes;
  llvm::raw_svector_ostream stream(bytes);
  placed.RootParameterOffset = placed.computeRootParametersOffset();
  placed.StaticSamplersOffset = placed.computeStaticSamplersOffset();
  placed.write(stream);
  SmallVector<int32_t> words;
  for (size_t at = 0; at < bytes.size(); at += 4)
    words.push_back(llvm::support::endian::read32le(&bytes[at]));
  return words;
}
