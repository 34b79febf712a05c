// One line of a job.

#ifndef HLSLRES_LIB_RUNTIME_JOB_DIRECTIVE_H
#define HLSLRES_LIB_RUNTIME_JOB_DIRECTIVE_H

#include "Job.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace runner {

constexpr size_t maxValues = 1 << 26;

/// `WORD... KEY=VALUE... : DATA...`. Whatever is read is taken away, so that
/// `finish` can refuse the rest.
class Directive {
public:
  Directive(std::string place, llvm::ArrayRef<llvm::StringRef> tokens)
      : place(std::move(place)) {
    const llvm::StringRef *colon = llvm::find(tokens, ":");
    for (llvm::StringRef token : llvm::ArrayRef(tokens.begin(), colon)) {
      if (token.contains('='))
        options.insert(token.split('='));
      else
        words.push_back(token);
    }
    if (colon != tokens.end())
      data.assign(colon + 1, tokens.end());
  }

  const std::string &getPlace() const { return place; }
  [[noreturn]] void refuse(const llvm::Twine &why) const {
    fail(place + ": " + why);
  }

  llvm::StringRef takeWord() {
    if (words.empty())
      refuse("a word is missing");
    llvm::StringRef word = words.front();
    words.erase(words.begin());
    return word;
  }

  std::optional<llvm::StringRef> takeOption(llvm::StringRef key) {
    auto node = options.extract(key);
    return node ? std::optional(node.mapped()) : std::nullopt;
  }

  uint32_t toInteger(llvm::StringRef text) const {
    uint32_t value;
    if (text.getAsInteger(10, value))
      refuse("'" + text + "' is not a number");
    return value;
  }

  uint32_t takeInteger(llvm::StringRef key, uint32_t otherwise) {
    std::optional<llvm::StringRef> text = takeOption(key);
    return text ? toInteger(*text) : otherwise;
  }

  double takeReal(llvm::StringRef key, double value) {
    if (std::optional<llvm::StringRef> text = takeOption(key))
      if (text->getAsDouble(value))
        refuse("'" + *text + "' is not a number");
    return value;
  }

  template <typename Enum>
  std::optional<Enum> takeChoice(llvm::StringRef key,
                                 llvm::ArrayRef<llvm::StringRef> names) {
    std::optional<llvm::StringRef> text = takeOption(key);
    if (!text)
      return std::nullopt;
    if (!llvm::is_contained(names, *text))
      refuse(key + " is one of " + llvm::join(names, ", "));
    return Enum(llvm::find(names, *text) - names.begin());
  }

  std::vector<Number> takeNumbers(Scalar type = {}) {
    std::vector<Number> numbers;
    for (llvm::StringRef token : std::exchange(data, {})) {
      if (std::optional<Scalar> named = Scalar::fromName(token)) {
        type = *named;
        continue;
      }
      auto [text, repeat] = token.split('*');
      Number number{type, type.parse(text)};
      if (!number.bits && text != "_")
        refuse("'" + text + "' is not a value of its type");
      size_t count = repeat.empty() ? 1 : toInteger(repeat);
      if (numbers.size() + count > maxValues)
        refuse("a line holds at most " + llvm::Twine(maxValues) + " values");
      numbers.insert(numbers.end(), count, number);
    }
    return numbers;
  }

  /// Padding, written `_`, gets a value that shows if it is read.
  std::string takeBytes(Scalar type = {}) {
    std::string bytes;
    for (const Number &number : takeNumbers(type)) {
      size_t offset = bytes.size();
      bytes.append(number.type.getBytes(), '\xCD');
      if (number.bits)
        number.type.store(&bytes[offset], *number.bits);
    }
    return bytes;
  }

  void finish() const {
    if (!words.empty())
      refuse("unexpected '" + words.front() + "'");
    if (!options.empty())
      refuse("unexpected option '" + options.begin()->first + "'");
    if (!data.empty())
      refuse("unexpected data");
  }

private:
  std::string place;
  std::vector<llvm::StringRef> words, data;
  std::map<llvm::StringRef, llvm::StringRef> options;
};

/// Reads a line of a scene or a shader table. Returns false for another line.
bool parseRayDirective(Directive &line, llvm::StringRef keyword, Job &job);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_JOB_DIRECTIVE_H
