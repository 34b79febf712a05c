// Writes a root signature in HLSL's language for them.

#include "Terms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::hlslres;
namespace dxbc = llvm::dxbc;
namespace mcdxbc = llvm::mcdxbc;
using RangeType = llvm::dxil::ResourceClass;

/// HLSL's spelling of one of LLVM's enumerators.
static std::string spell(StringRef name) {
  if (name == "CBVSRVUAVHeapDirectlyIndexed")
    return "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED";
  return StringRef(llvm::convertToSnakeFromCamelCase(name)).upper();
}

template <typename Enum>
static void printEnum(raw_ostream &os, StringRef prefix, Enum value,
                      ArrayRef<llvm::EnumEntry<Enum>> cases) {
  for (const auto &entry : cases)
    if (entry.Value == value)
      os << prefix << spell(entry.Name);
}

template <typename Enum>
static void printFlags(raw_ostream &os, uint32_t flags,
                       ArrayRef<llvm::EnumEntry<Enum>> cases) {
  llvm::ListSeparator bar(" | ");
  for (const auto &entry : cases)
    if (flags & llvm::to_underlying(entry.Value))
      os << bar << spell(entry.Name);
  if (!flags)
    os << '0';
}

static void printRegister(raw_ostream &os, char letter, uint32_t number,
                          uint32_t space) {
  os << letter << number;
  if (space)
    os << ", space = " << space;
}

static void printVisibility(raw_ostream &os, dxbc::ShaderVisibility visibility,
                            StringRef separator = ", ") {
  if (visibility != dxbc::ShaderVisibility::All)
    printEnum(os << separator, "visibility = SHADER_VISIBILITY_", visibility,
              dxbc::getShaderVisibility());
}

static void printRange(raw_ostream &os, const mcdxbc::DescriptorRange &range,
                       bool hasFlags) {
  static constexpr StringLiteral names[] = {"SRV", "UAV", "CBV", "Sampler"};
  auto type = llvm::to_underlying(range.RangeType);
  printRegister(os << names[type] << '(', "tubs"[type],
                range.BaseShaderRegister, range.RegisterSpace);
  if (range.NumDescriptors == unboundedCount)
    os << ", numDescriptors = unbounded";
  else if (range.NumDescriptors != 1)
    os << ", numDescriptors = " << range.NumDescriptors;
  if (range.OffsetInDescriptorsFromTableStart != appendOffset)
    os << ", offset = " << range.OffsetInDescriptorsFromTableStart;
  if (hasFlags && range.Flags)
    printFlags(os << ", flags = ", range.Flags,
               dxbc::getDescriptorRangeFlags());
  os << ')';
}

static void printParameter(raw_ostream &os,
                           const mcdxbc::RootParametersContainer &parameters,
                           const mcdxbc::RootParameterInfo &info,
                           bool hasFlags) {
  using Type = dxbc::RootParameterType;
  StringRef separator = ", ";
  if (info.Type == Type::DescriptorTable) {
    os << "DescriptorTable(";
    llvm::ListSeparator comma;
    for (const auto &range : parameters.getDescriptorTable(info.Location))
      printRange(os << comma, range, hasFlags);
    separator = comma;
  } else if (info.Type == Type::Constants32Bit) {
    const auto &constants = parameters.getConstant(info.Location);
    os << "RootConstants(num32BitConstants = " << constants.Num32BitValues;
    printRegister(os << ", ", 'b', constants.ShaderRegister,
                  constants.RegisterSpace);
  } else {
    const auto &descriptor = parameters.getRootDescriptor(info.Location);
    printEnum(os, "", info.Type, dxbc::getRootParameterTypes());
    printRegister(os << '(',
                  info.Type == Type::CBV   ? 'b'
                  : info.Type == Type::SRV ? 't'
                                           : 'u',
                  descriptor.ShaderRegister, descriptor.RegisterSpace);
    if (hasFlags && descriptor.Flags)
      printFlags(os << ", flags = ", descriptor.Flags,
                 dxbc::getRootDescriptorFlags());
  }
  printVisibility(os, info.Visibility, separator);
  os << ')';
}

static void printSampler(raw_ostream &os,
                         const mcdxbc::StaticSampler &sampler) {
  printRegister(os << "StaticSampler(", 's', sampler.ShaderRegister,
                sampler.RegisterSpace);
  printEnum(os, ", filter = FILTER_", sampler.Filter,
            dxbc::getSamplerFilters());
  for (auto [axis, mode] :
       {std::pair('U', sampler.AddressU), std::pair('V', sampler.AddressV),
        std::pair('W', sampler.AddressW)})
    printEnum(os << ", address" << axis, " = TEXTURE_ADDRESS_", mode,
              dxbc::getTextureAddressModes());
  os << llvm::format(", mipLODBias = %.9g", sampler.MipLODBias)
     << ", maxAnisotropy = " << sampler.MaxAnisotropy;
  printEnum(os, ", comparisonFunc = COMPARISON_", sampler.ComparisonFunc,
            dxbc::getComparisonFuncs());
  printEnum(os, ", borderColor = STATIC_BORDER_COLOR_", sampler.BorderColor,
            dxbc::getStaticBorderColors());
  os << llvm::format(", minLOD = %.9g", sampler.MinLOD);
  if (sampler.MaxLOD != std::numeric_limits<float>::max())
    os << llvm::format(", maxLOD = %.9g", sampler.MaxLOD);
  if (sampler.Flags)
    printFlags(os << ", flags = ", sampler.Flags,
               dxbc::getStaticSamplerFlags());
  printVisibility(os, sampler.ShaderVisibility);
  os << ')';
}

void RootSignature::print(raw_ostream &os) const {
  printFlags(os << "RootFlags(", description.Flags, dxbc::getRootFlags());
  os << ')';
  for (const auto &info : description.ParametersContainer)
    printParameter(os << ", ", description.ParametersContainer, info,
                   /*hasFlags=*/description.Version > 1);
  for (const mcdxbc::StaticSampler &sampler : description.StaticSamplers)
    printSampler(os << ", ", sampler);
}
