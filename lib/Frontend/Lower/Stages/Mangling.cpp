#include "Mangling.h"

#include "Frontend/Builtins/Objects.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::hlslres::frontend {

static StringRef mangleScalar(Scalar scalar) {
  // clang-format off
  constexpr StringLiteral codes[] = {
      "_N", "H", "$min12i@", "$min16i@", "F", "F", "F", "H", "_J",
      "$min16ui@", "G", "G", "$i8_4pk@", "$ui8_4pk@", "I", "_K",
      "M", "$min10f@", "$min16f@", "$f16@", "$f16@", "$f16@", "$halff@", "M", "N"};
  // clang-format on
  static_assert(std::size(codes) == unsigned(Scalar::Double) + 1);
  return codes[unsigned(scalar)];
}

/// Empty if the name is no operator's.
static StringRef mangleOperator(StringRef name) {
  if (!name.consume_front("operator"))
    return "";
  // clang-format off
  return llvm::StringSwitch<StringRef>(name)
      .Case(">>", "?5").Case("<<", "?6").Case("!", "?7").Case("==", "?8").Case("!=", "?9").Case("[]", "?A")
      .Case("*", "?D").Case("-", "?G").Case("+", "?H").Case("&", "?I").Case("/", "?K").Case("%", "?L")
      .Case("<", "?M").Case("<=", "?N").Case(">", "?O").Case(">=", "?P").Case("()", "?R").Case("~", "?S")
      .Case("^", "?T").Case("|", "?U").Case("&&", "?V").Case("||", "?W").Default("");
  // clang-format on
}

static std::string mangleNumber(int64_t number) {
  if (number >= 1 && number <= 10)
    return std::to_string(number - 1);
  std::string digits = "@";
  for (uint64_t rest = number < 0 ? -uint64_t(number) : number;
       rest || digits == "@"; rest /= 16)
    digits.insert(digits.begin(), 'A' + rest % 16);
  return (number < 0 ? "?" : "") + digits;
}

/// One of the first ten texts that `known` has seen becomes its number.
static std::string abbreviate(SmallVectorImpl<std::string> &known,
                              const std::string &key, const std::string &text) {
  if (auto *found = llvm::find(known, key); found != known.end())
    return std::to_string(found - known.begin());
  if (known.size() < 10)
    known.push_back(key);
  return text;
}

namespace {

class Mangler {
public:
  /// `last`, and then the namespaces of `full` from the inside out.
  std::string addQualified(const std::string &last, StringRef full) {
    std::string text = mangleOperator(last).str();
    if (text.empty())
      text = addName(last);
    for (StringRef outer = full.split('<').first; outer.contains("::");) {
      outer = outer.rsplit("::").first;
      text += addName(outer.substr(outer.rfind(':') + 1).str());
    }
    return text + "@";
  }

  /// Only an array shows `qualifier`, which stands before its element.
  std::string addType(TypePtr type, StringRef qualifier = "") {
    switch (type->kind) {
    case SourceType::Number:
      return mangleScalar(type->scalar).str();
    case SourceType::Vector:
      return addInstance("V", "vector", "", {{type}, {nullptr, type->columns}},
                         true);
    case SourceType::Matrix:
      return addInstance(
          "V", "matrix", "",
          {{type}, {nullptr, type->rows}, {nullptr, type->columns}}, true);
    case SourceType::Enum:
      return "W4" + addPlain(type->enumeration->fullName);
    case SourceType::Array: {
      std::string sizes;
      unsigned count = 0;
      for (; type->is(SourceType::Array); type = type->element, ++count)
        sizes += mangleNumber(type->size);
      return "Y" + mangleNumber(count) + sizes + qualifier.str() +
             addType(type);
    }
    case SourceType::Struct: {
      const Record &record = *type->record;
      StringRef tag = record.isClass ? "V" : "U";
      if (!record.instantiation)
        return tag.str() + addPlain(record.fullName);
      return addInstance(tag, record.instantiation->origin->getName(),
                         record.fullName, record.instantiation->arguments);
    }
    case SourceType::Object: {
      SmallVector<TemplateValue, 2> arguments{{type->element}};
      if (type->object->arguments != ObjectClass::Data &&
          type->object->arguments != ObjectClass::Texel)
        arguments.push_back({nullptr, type->size});
      return type->element ? addInstance("V", type->object->name, "", arguments)
                           : "U" + addPlain(type->object->name);
    }
    default:
      return "X";
    }
  }

private:
  std::string addName(const std::string &name) {
    return abbreviate(names, name, name + "@");
  }

  std::string addPlain(StringRef full) {
    return addQualified(full.substr(full.rfind(':') + 1).str(), full);
  }

  /// The arguments of a template count their names afresh.
  std::string addInstance(StringRef tag, StringRef name, StringRef full,
                          ArrayRef<TemplateValue> arguments,
                          bool takesScalar = false) {
    Mangler inner;
    std::string text = "?$" + inner.addName(name.str());
    for (TemplateValue argument : arguments)
      text += !argument.type ? "$0" + mangleNumber(argument.number)
              : takesScalar  ? mangleScalar(argument.type->scalar).str()
                             : (argument.isConst ? "$$CB" : "") +
                                   inner.addType(argument.type);
    return tag.str() + addQualified(text, full);
  }

  SmallVector<std::string> names;
};

} // namespace

std::string mangle(const Function &function, StringRef name) {
  Mangler mangler;
  std::string text = "\01?" +
                     mangler.addQualified(name.str(), function.fullName) +
                     (function.self       ? "QAA"
                      : function.isMethod ? "SA"
                                          : "YA");
  TypePtr result = function.type;
  if (result->kind > SourceType::Number && !result->is(SourceType::Array))
    text += "?A";
  text += mangler.addType(result);
  SmallVector<std::string> known;
  for (const Variable *parameter : function.parameters) {
    TypePtr type = parameter->type;
    std::string prefix =
        parameter->has(Specifiers::Out) && type->isNumeric() ? "AIA" : "";
    std::string qualifier = parameter->has(Specifiers::Out)     ? "$$CA"
                            : parameter->has(Specifiers::Const) ? "$$CB"
                                                                : "";
    std::string own = prefix + mangler.addType(type, qualifier);
    text += own.size() > 1
                ? abbreviate(known, qualifier + Mangler().addType(type), own)
                : own;
  }
  return text + (function.parameters.empty() ? "XZ" : "@Z");
}

} // namespace mlir::hlslres::frontend
