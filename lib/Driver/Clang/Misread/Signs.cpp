// Quick signs, in the IR, the warnings and the tokens, of what Repairs.cpp
// looks for.

#include "Driver/Clang/ClangMessages.h"
#include "Misread.h"
#include "TokenSigns.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::hlslres::Tokens;

/// `test` gets the first operand with its type, as a part of `ir`.
static bool hasInstruction(StringRef ir, ArrayRef<StringRef> names,
                           function_ref<bool(StringRef)> test) {
  for (StringRef name : names) {
    std::string key = ("= " + name + " ").str();
    for (size_t at = 0; (at = ir.find(key, at)) != StringRef::npos;)
      if (test(ir.substr(at += key.size()).split(',').first))
        return true;
  }
  return false;
}

static bool computesWithBits(StringRef ir, ArrayRef<StringRef> names) {
  return hasInstruction(ir, names, [](StringRef operand) {
    return operand.starts_with("i1 ") || operand.contains(" i1>");
  });
}

static bool shiftsSpreadScalar(StringRef ir) {
  return hasInstruction(ir, {"shl", "lshr", "ashr"}, [&](StringRef operand) {
    if (!operand.starts_with("<") || !operand.contains('%'))
      return operand.starts_with("<");
    std::string definition = (operand.rsplit(' ').second + " = ").str();
    size_t at = ir.take_front(operand.begin() - ir.begin()).rfind(definition);
    StringRef line = ir.substr(at).split('\n').first;
    // It may be converted after it is spread.
    return line.contains(" zeroinitializer") || line.contains(" to <");
  });
}

/// Whether one of these operators of two characters is on or near the lines.
static bool hasOperatorNear(Tokens tokens, ArrayRef<StringRef> operators,
                            const DenseSet<unsigned> &lines) {
  for (size_t index = 1; index < tokens.size(); ++index) {
    StringRef pair(tokens[index].text.begin() - 1, 2);
    unsigned line = tokens[index].position.line;
    if (llvm::is_contained(operators, pair) &&
        llvm::any_of(llvm::seq(line, line + 5),
                     [&](unsigned near) { return lines.contains(near - 1); }))
      return true;
  }
  return false;
}

bool hlslres::mayBeMisread(const ClangReading &reading) {
  auto [source, ir, messages, isBefore2021] = reading;
  if (ir.empty() || computesWithBits(ir, {"add", "sub", "shl", "lshr"}) ||
      (source.contains('~') && computesWithBits(ir, {"xor"})) ||
      (isBefore2021 && source.find_first_of("&|?") != StringRef::npos))
    return true;

  std::deque<std::string> files;
  auto tokens = llvm::hlslres::tokenize(source, files);
  LossyConversions lossy = findLossyConversions(messages);
  if (hasOperatorNear(tokens, {"+=", "-=", "*=", "/=", "%="}, lossy.ofFloats) ||
      (hasOperatorNear(tokens, {"<<", ">>"}, lossy.ofIntegers) &&
       shiftsSpreadScalar(ir)))
    return true;

  TokenSigns signs = findTokenSigns(tokens);
  bool isClang22 = findClangVersion(ir) == oldestClang;
  if ((signs.takesSize && isClang22) || signs.computesWithConstantBool ||
      signs.hasIntegerMatrix)
    return true;
  return signs.hasMatrix &&
         (signs.spreadsOverMatrix || signs.swizzlesTwice ||
          ir.contains(" <1 x ") || (signs.swizzlesAtConstant && isClang22));
}
