// Reads the language of `[RootSignature("...")]`. Flags stay as they are
// written.

#include "Terms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ScopedPrinter.h"

#include <cfloat>

using namespace mlir;
using namespace mlir::hlslres;
namespace dxbc = llvm::dxbc;
namespace mcdxbc = llvm::mcdxbc;

namespace {

class RootSignatureParser {
public:
  RootSignatureParser(StringRef text, unsigned minorVersion) : rest(text) {
    result.Version = 1 + minorVersion;
  }

  llvm::Expected<mcdxbc::RootSignatureDesc> parse();

private:
  /// Reads the value of the argument so named; false if there is none such.
  using Named = function_ref<bool(StringRef)>;

  void fail(const Twine &text) {
    if (fault.empty())
      fault = text.str();
    rest = "";
  }
  bool accept(StringRef sign) {
    return (rest = rest.ltrim()).consume_front(sign);
  }
  void expect(StringRef sign) {
    if (!accept(sign))
      fail("expected '" + sign + "' before '" + rest.take_front(20) + "'");
  }
  StringRef readWord();
  uint32_t readNumber();
  float readReal();
  template <typename Enum>
  Enum readEnum(ArrayRef<llvm::EnumEntry<Enum>> cases, StringRef prefix);
  template <typename Enum>
  uint32_t readFlags(ArrayRef<llvm::EnumEntry<Enum>> cases);
  void readArguments(char letter, uint32_t &number, uint32_t &space,
                     dxbc::ShaderVisibility *visibility, Named named);
  mcdxbc::DescriptorRange readRange(StringRef kind);
  void readTable();
  void readSampler();
  void readElement();

  StringRef rest;
  std::string fault;
  mcdxbc::RootSignatureDesc result;
};

} // namespace

StringRef RootSignatureParser::readWord() {
  rest = rest.ltrim();
  StringRef word = rest.take_while(
      [](char c) { return llvm::isAlnum(c) || StringRef("_.+-").contains(c); });
  rest = rest.drop_front(word.size());
  if (word.empty())
    fail("expected a word or a number before '" + rest.take_front(20) + "'");
  return word;
}

uint32_t RootSignatureParser::readNumber() {
  StringRef word = readWord();
  if (word.equals_insensitive("unbounded") ||
      word.equals_insensitive("DESCRIPTOR_RANGE_OFFSET_APPEND"))
    return unboundedCount;
  uint32_t number = 0;
  if (word.ltrim('+').getAsInteger(word.starts_with_insensitive("0x") ? 0 : 10,
                                   number))
    fail("'" + word + "' is no number from 0 to 4294967295");
  return number;
}

float RootSignatureParser::readReal() {
  StringRef word = readWord();
  double real = 0;
  if (word.rtrim("fF").getAsDouble(real) || std::isinf(float(real)))
    fail("'" + word + "' is no float");
  return real;
}

/// LLVM's names are Direct3D's without the prefix and the underscores.
template <typename Enum>
Enum RootSignatureParser::readEnum(ArrayRef<llvm::EnumEntry<Enum>> cases,
                                   StringRef prefix) {
  StringRef word = readWord(), own = word;
  if (own.consume_front_insensitive(prefix)) {
    std::string name = own.str();
    llvm::erase(name, '_');
    for (const llvm::EnumEntry<Enum> &entry : cases)
      if (entry.Name.equals_insensitive(name))
        return entry.Value;
  }
  if (word != "0" || !prefix.empty())
    fail("'" + word + "' is not valid here");
  return Enum();
}

template <typename Enum>
uint32_t RootSignatureParser::readFlags(ArrayRef<llvm::EnumEntry<Enum>> cases) {
  uint32_t flags = 0;
  do
    flags |= llvm::to_underlying(readEnum(cases, ""));
  while (accept("|"));
  return flags;
}

/// The register, which starts with `letter`, and the named arguments, in any
/// order.
void RootSignatureParser::readArguments(char letter, uint32_t &number,
                                        uint32_t &space,
                                        dxbc::ShaderVisibility *visibility,
                                        Named named) {
  llvm::StringSet<> seen;
  expect("(");
  do {
    std::string name = readWord().lower();
    bool isRegister = !accept("=");
    if (!seen.insert(isRegister ? "" : name).second)
      fail("'" + name + "' repeats an argument");
    else if (isRegister &&
             (name.empty() || name[0] != letter ||
              StringRef(name).drop_front().getAsInteger(10, number)))
      fail("expected a register such as " + Twine(letter) + "0, not '" + name +
           "'");
    else if (name == "space")
      space = readNumber();
    else if (name == "visibility" && visibility)
      *visibility = readEnum(dxbc::getShaderVisibility(), "SHADER_VISIBILITY_");
    else if (!isRegister && !named(name))
      fail("'" + name + "' is no argument here");
  } while (accept(","));
  expect(")");
  if (!seen.contains(""))
    fail("a register such as " + Twine(letter) + "0 is missing");
}

/// Its index is the register class.
static std::optional<unsigned> findRangeType(StringRef kind) {
  constexpr StringLiteral kinds[] = {"srv", "uav", "cbv", "sampler"};
  const auto *found = llvm::find(kinds, kind.lower());
  return found == std::end(kinds) ? std::nullopt
                                  : std::optional<unsigned>(found - kinds);
}

mcdxbc::DescriptorRange RootSignatureParser::readRange(StringRef kind) {
  std::optional<unsigned> type = findRangeType(kind);
  if (!type)
    fail("'" + kind + "' is no range of a descriptor table");
  mcdxbc::DescriptorRange range{
      llvm::dxil::ResourceClass(type.value_or(0)), 1, 0, 0, 0, appendOffset};
  readArguments("tubs"[type.value_or(0)], range.BaseShaderRegister,
                range.RegisterSpace, nullptr, [&](StringRef name) {
                  if (name == "numdescriptors")
                    range.NumDescriptors = readNumber();
                  else if (name == "offset")
                    range.OffsetInDescriptorsFromTableStart = readNumber();
                  else if (name == "flags" && result.Version > 1)
                    range.Flags = readFlags(dxbc::getDescriptorRangeFlags());
                  else
                    return false;
                  return true;
                });
  return range;
}

void RootSignatureParser::readTable() {
  mcdxbc::DescriptorTable table;
  auto visibility = dxbc::ShaderVisibility::All;
  expect("(");
  do {
    StringRef word = readWord();
    if (word.equals_insensitive("visibility") && accept("="))
      visibility = readEnum(dxbc::getShaderVisibility(), "SHADER_VISIBILITY_");
    else
      table.Ranges.push_back(readRange(word));
  } while (accept(","));
  expect(")");
  result.ParametersContainer.addParameter(
      dxbc::RootParameterType::DescriptorTable, visibility, table);
}

void RootSignatureParser::readSampler() {
  constexpr auto wrap = dxbc::TextureAddressMode::Wrap;
  mcdxbc::StaticSampler s{dxbc::SamplerFilter::Anisotropic,
                          wrap,
                          wrap,
                          wrap,
                          0,
                          16,
                          dxbc::ComparisonFunc::LessEqual,
                          dxbc::StaticBorderColor::OpaqueWhite,
                          0,
                          FLT_MAX,
                          0,
                          0,
                          dxbc::ShaderVisibility::All};
  readArguments(
      's', s.ShaderRegister, s.RegisterSpace, &s.ShaderVisibility,
      [&](StringRef name) {
        if (name == "filter")
          s.Filter = readEnum(dxbc::getSamplerFilters(), "FILTER_");
        else if (name == "addressu" || name == "addressv" || name == "addressw")
          (name.back() == 'u'   ? s.AddressU
           : name.back() == 'v' ? s.AddressV
                                : s.AddressW) =
              readEnum(dxbc::getTextureAddressModes(), "TEXTURE_ADDRESS_");
        else if (name == "miplodbias" || name == "minlod" || name == "maxlod")
          (name == "minlod"   ? s.MinLOD
           : name == "maxlod" ? s.MaxLOD
                              : s.MipLODBias) = readReal();
        else if (name == "maxanisotropy")
          s.MaxAnisotropy = readNumber();
        else if (name == "comparisonfunc")
          s.ComparisonFunc =
              readEnum(dxbc::getComparisonFuncs(), "COMPARISON_");
        else if (name == "bordercolor")
          s.BorderColor =
              readEnum(dxbc::getStaticBorderColors(), "STATIC_BORDER_COLOR_");
        else
          return false;
        return true;
      });
  result.StaticSamplers.push_back(s);
}

void RootSignatureParser::readElement() {
  using Type = dxbc::RootParameterType;
  StringRef kind = readWord();
  auto visibility = dxbc::ShaderVisibility::All;
  std::optional<unsigned> type = findRangeType(kind);
  if (kind.equals_insensitive("RootFlags")) {
    expect("(");
    if (accept(")"))
      return;
    result.Flags |= readFlags(dxbc::getRootFlags());
    expect(")");
  } else if (kind.equals_insensitive("DescriptorTable")) {
    readTable();
  } else if (kind.equals_insensitive("StaticSampler")) {
    readSampler();
  } else if (kind.equals_insensitive("RootConstants")) {
    mcdxbc::RootConstants constants{};
    bool hasCount = false;
    readArguments('b', constants.ShaderRegister, constants.RegisterSpace,
                  &visibility, [&](StringRef name) {
                    hasCount = name == "num32bitconstants";
                    constants.Num32BitValues = hasCount ? readNumber() : 0;
                    return hasCount;
                  });
    if (!hasCount)
      fail("'RootConstants' needs 'num32BitConstants'");
    result.ParametersContainer.addParameter(Type::Constants32Bit, visibility,
                                            constants);
  } else if (constexpr Type types[] = {Type::SRV, Type::UAV, Type::CBV};
             type && *type < std::size(types)) {
    mcdxbc::RootDescriptor descriptor{};
    readArguments("tub"[*type], descriptor.ShaderRegister,
                  descriptor.RegisterSpace, &visibility, [&](StringRef name) {
                    if (name != "flags" || result.Version == 1)
                      return false;
                    descriptor.Flags =
                        readFlags(dxbc::getRootDescriptorFlags());
                    return true;
                  });
    result.ParametersContainer.addParameter(types[*type], visibility,
                                            descriptor);
  } else {
    fail("'" + kind + "' is no part of a root signature");
  }
}

llvm::Expected<mcdxbc::RootSignatureDesc> RootSignatureParser::parse() {
  while (!rest.trim().empty()) {
    readElement();
    if (!rest.trim().empty())
      expect(",");
  }
  if (!fault.empty())
    return llvm::createStringError(fault);
  result.NumStaticSamplers = result.StaticSamplers.size();
  return std::move(result);
}

llvm::Expected<SmallVector<int32_t>>
hlslres::parseRootSignature(StringRef text, bool isLocal,
                            unsigned minorVersion) {
  llvm::Expected<mcdxbc::RootSignatureDesc> description =
      RootSignatureParser(text, minorVersion).parse();
  if (!description)
    return description.takeError();
  constexpr uint32_t local =
      llvm::to_underlying(dxbc::RootFlags::LocalRootSignature);
  if (isLocal && (description->Flags & ~local))
    return llvm::createStringError("a local one takes no flags");
  if (isLocal)
    description->Flags = local;
  return encodeRootSignature(std::move(*description));
}
