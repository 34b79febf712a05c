// Everything that LLVM 22 needs in order to read clang 23's IR.

#include "Import/Steps.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <set>

namespace llvm::hlslres {
namespace {

bool isWordCharacter(char c) {
  return isAlnum(c) || c == '_' || c == '.' || c == '+' || c == '-' || c == '$';
}

bool isFastMathFlag(StringRef word) {
  return is_contained(
      {"fast", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"},
      word);
}

/// Reads `f0x3F800000`, `4.3e+00`, `+inf`, `-qnan` or `+snan(0x1)`.
std::optional<APFloat> parseFloat(StringRef word, const fltSemantics &format) {
  unsigned width = APFloat::getSizeInBits(format);
  if (word.consume_front("f0x")) {
    uint64_t bits = 0;
    if (word.getAsInteger(16, bits) || !isUIntN(width, bits))
      return std::nullopt;
    return APFloat(format, APInt(width, bits));
  }
  StringRef magnitude = word.ltrim("+-");
  if (magnitude.empty() ||
      (isDigit(magnitude[0]) ? !magnitude.contains('.') : magnitude == word))
    return std::nullopt;
  APFloat value(format);
  if (errorToBool(
          value
              .convertFromString(magnitude == "qnan" ? "nan" : magnitude,
                                 APFloat::rmNearestTiesToEven)
              .takeError()))
    return std::nullopt;
  return word.starts_with("-") ? -value : value;
}

std::string spellFloat(const APFloat &value) {
  uint64_t bits = value.bitcastToAPInt().getZExtValue();
  if (&value.getSemantics() == &APFloat::IEEEhalf())
    return "0xH" + utohexstr(bits, /*LowerCase=*/false, /*Width=*/4);
  // A float is spelt as a double. Converting would quieten a NaN.
  if (&value.getSemantics() == &APFloat::IEEEsingle())
    bits = value.isNaN()
               ? (bits >> 31 << 63) | (0x7FFULL << 52) | (bits & 0x7FFFFF) << 29
               : bit_cast<uint64_t>(value.convertToDouble());
  return "0x" + utohexstr(bits, /*LowerCase=*/false, /*Width=*/16);
}

class Adapter {
public:
  explicit Adapter(size_t size) { output.reserve(size + size / 8); }
  void adaptLines(StringRef text);
  std::string getVectorAlignments() const;

  std::string output;

private:
  void adaptLine(StringRef line);
  void adaptWord(StringRef word);

  std::set<unsigned> lengths = {1, 2, 3, 4, 6, 8, 9, 12, 16};
  /// Of the last float type; a literal always follows its type.
  const fltSemantics *format = nullptr;
  bool isAfterIntegerToFloat = false;
};

void Adapter::adaptWord(StringRef word) {
  if (isAfterIntegerToFloat && isFastMathFlag(word))
    return;
  isAfterIntegerToFloat = word == "sitofp" || word == "uitofp" ||
                          (isAfterIntegerToFloat && word == "nneg");
  if (word == "half")
    format = &APFloat::IEEEhalf();
  else if (word == "float")
    format = &APFloat::IEEEsingle();
  else if (word == "double")
    format = &APFloat::IEEEdouble();
  else if (word == "target_mem")
    word = "target_mem0";
  else if (std::optional<APFloat> value =
               format ? parseFloat(word, *format) : std::nullopt) {
    output += spellFloat(*value);
    return;
  }
  output += word;
}

void Adapter::adaptLine(StringRef line) {
  if (line.starts_with("!") && line.take_front(32).contains("!DI")) {
    // LLVM 22 lets a function retain no types and no static variables.
    auto [before, after] = line.split(", retainedNodes: !");
    output += before;
    output += after.drop_while(isDigit);
    return;
  }
  format = nullptr;
  while (!line.empty()) {
    char first = line[0];
    size_t size = 1;
    if (first == ';') {
      size = line.size();
    } else if (first == '"') {
      size = std::min(line.find('"', 1), line.size() - 1) + 1;
    } else if (first == '%' || first == '@' || first == '!' || first == '#') {
      size += line.drop_front().take_while(isWordCharacter).size();
    } else if (first == '<') {
      unsigned length = 0;
      if (!line.drop_front().take_while(isDigit).getAsInteger(10, length) &&
          length && length <= maxLanes)
        lengths.insert(length);
    } else if (isWordCharacter(first)) {
      StringRef word = line.take_while(isWordCharacter);
      if (word.ends_with("nan") && line.substr(word.size()).starts_with("(0x"))
        word = line.take_front(line.find(')') + 1);
      if (!word.empty()) {
        adaptWord(word);
        line = line.drop_front(word.size());
        continue;
      }
    }
    output += line.take_front(size);
    line = line.drop_front(size);
  }
}

void Adapter::adaptLines(StringRef text) {
  while (!text.empty()) {
    auto [line, rest] = text.split('\n');
    adaptLine(line);
    output += '\n';
    text = rest;
  }
}

/// `ve` aligns a vector like its element, which LLVM 22 cannot say. Aligning it
/// to a byte gives the same sizes, and the same offsets in every struct without
/// implicit padding. Clang emits no other.
std::string Adapter::getVectorAlignments() const {
  std::set<unsigned> widths;
  for (unsigned length : lengths)
    widths.insert({length * 16, length * 32, length * 64});
  std::string text;
  for (unsigned width : widths)
    text += "-v" + utostr(width) + ":8";
  return text;
}

Align getClang23Alignment(Type *type, const DataLayout &layout) {
  if (isa<ArrayType, VectorType>(type))
    return getClang23Alignment(type->getContainedType(0), layout);
  auto *structType = dyn_cast<StructType>(type);
  if (!structType || structType->isPacked())
    return layout.getABITypeAlign(type);
  Align alignment;
  for (Type *member : structType->elements())
    alignment = std::max(alignment, getClang23Alignment(member, layout));
  return alignment;
}

} // namespace

std::optional<std::string> adaptClang23Text(StringRef text) {
  constexpr StringLiteral key = "target datalayout = \"";
  size_t begin = text.find(key);
  if (begin == StringRef::npos)
    return std::nullopt;
  size_t end = text.find('"', begin + key.size());
  size_t flag = text.slice(begin, end).find("-ve");
  if (end == StringRef::npos || flag == StringRef::npos)
    return std::nullopt;

  Adapter adapter(text.size());
  adapter.adaptLines(text.drop_front(end + 1));
  return (text.take_front(begin + flag) + text.slice(begin + flag + 3, end) +
          adapter.getVectorAlignments() + "\"" + adapter.output)
      .str();
}

std::string adaptClang23Code(StringRef text) {
  Adapter adapter(text.size());
  adapter.adaptLines(text);
  return std::move(adapter.output);
}

Error checkClang23Layout(StructType *type, const DataLayout &layout) {
  if (type->isPacked() || type->isLiteral() || !type->isSized())
    return Error::success();
  const StructLayout *places = layout.getStructLayout(type);
  bool isSame =
      isAligned(getClang23Alignment(type, layout), places->getSizeInBytes());
  for (auto [index, member] : enumerate(type->elements()))
    isSame &= isAligned(getClang23Alignment(member, layout),
                        places->getElementOffset(index));
  if (isSame)
    return Error::success();
  return errorAt(SourcePosition(),
                 "'" + describe(type) +
                     "' has implicit padding around a vector, which is not "
                     "supported with the data layout 've'");
}

} // namespace llvm::hlslres
