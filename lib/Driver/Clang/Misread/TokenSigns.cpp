// Follows brackets and constants through the tokens, in one pass.

#include "TokenSigns.h"

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::hlslres::Tokens;

namespace {

bool namesMatrix(StringRef word) {
  StringRef size = word.take_back(3);
  return word == "matrix" || (word.size() > 3 && llvm::isDigit(size[0]) &&
                              size[1] == 'x' && llvm::isDigit(size[2]));
}

bool namesSwizzle(StringRef word) {
  return word.size() <= 4 &&
         word.find_first_not_of("xyzwrgba") == StringRef::npos;
}

bool namesBuiltinType(StringRef word) {
  return llvm::is_contained({"bool", "int", "uint", "half", "float", "double"},
                            word.take_while(llvm::isAlpha));
}

class SignReader : public TokenSigns {
public:
  explicit SignReader(Tokens tokens);

private:
  /// An expression as far as it has been read, or the value of a constant.
  struct Traits {
    bool isConstant = true;
    bool isLogical = false;
    bool isVector = false;

    void add(Traits part) {
      isConstant &= part.isConstant;
      isLogical |= part.isLogical;
      isVector |= part.isVector;
    }
  };
  /// What a pair of brackets holds, in clauses that `,`, `;` or `=` ends.
  struct Group {
    size_t start = 0;
    Traits whole, clause;
    /// The `const` that the clause gives its value.
    StringRef declared;
    Traits declaredType;
    bool declaresConstants = false;
  };

  StringRef at(size_t index) const {
    return index < tokens.size() ? tokens[index].text : "";
  }
  size_t skipParentheses(size_t index) const {
    while (at(index) == ")")
      ++index;
    return index;
  }
  bool compares(size_t index) const;
  void readName(size_t index);
  void readMatrixType(size_t index);
  void readCastToMatrix(size_t operand);
  void endClause(size_t index);
  void close(size_t index);
  void readOperand(Traits operand, size_t first, size_t last);

  Tokens tokens;
  SmallVector<Group> groups = {Group()};
  llvm::StringMap<Traits> constants = {{"true", {true, true, false}},
                                       {"false", {true, true, false}}};
  llvm::StringSet<> matrices, matrixTypes, typeParameters;
  /// In an enumeration, and among a template's parameters.
  bool isAmongConstants = false;
};

SignReader::SignReader(Tokens tokens) : tokens(tokens) {
  for (auto [index, token] : llvm::enumerate(tokens)) {
    char first = token.text[0];
    isAmongConstants &= first != '}' && first != '>' && first != ';';
    if (token.isName())
      readName(index);
    else if (compares(index))
      groups.back().clause.isLogical = true;
    else if (StringRef("([{").contains(first))
      groups.emplace_back().start = index;
    else if (StringRef(")]}").contains(first) && groups.size() > 1)
      close(index);
    else if (StringRef(",;=").contains(first))
      endClause(index);
  }
}

bool SignReader::compares(size_t index) const {
  StringRef before = at(index - 1), own = at(index), after = at(index + 1);
  if (own == "=")
    return after == "=" || before == "=" ||
           (!before.empty() && compares(index - 1));
  return own == "!" ||
         ((own == "<" || own == ">") && before != own && after != own);
}

void SignReader::readName(size_t index) {
  StringRef name = at(index);
  Group &group = groups.back();
  if (namesMatrix(name) || matrixTypes.contains(name))
    readMatrixType(index);
  if (isAmongConstants && !namesBuiltinType(name))
    constants[name].isLogical = at(index - 1) == "bool";
  if (at(index - 1) == "typename" || at(index - 1) == "class")
    typeParameters.insert(name);
  if (typeParameters.contains(name) && at(index + 1) == ")")
    readCastToMatrix(index + 2);
  isAmongConstants |= name == "enum" || name == "template";
  group.declaresConstants |= name == "const";
  takesSize |= name == "sizeof";

  if (at(index - 1) == ".") {
    group.clause.isVector |= name.size() > 1 && namesSwizzle(name);
  } else if (auto known = constants.find(name); known != constants.end()) {
    readOperand(known->second, index, index);
  } else if (namesBuiltinType(name)) {
    Traits type = {true, name.starts_with("bool"), llvm::isDigit(name.back())};
    if (at(index + 1) != "(" && at(index + 1) != ")")
      group.declaredType = type;
    else
      group.clause.isVector |= type.isVector;
  } else if (name != "return") {
    group.clause.isConstant = false;
  }
}

void SignReader::readMatrixType(size_t index) {
  hasMatrix = true;
  size_t next = index + 1;
  StringRef element = at(next) == "<" ? at(next + 1) : at(index);
  hasIntegerMatrix |= element.contains("int") || element.starts_with("bool");
  if (at(next) == "<")
    while (!at(next).empty() && at(next++) != ">")
      ;
  if (at(index - 1) == "typedef")
    matrixTypes.insert(at(next));
  else if (at(index - 1) == "=")
    matrixTypes.insert(at(index - 2));
  else if (at(next) == ")")
    readCastToMatrix(next + 1);
  else
    matrices.insert(at(next));
}

void SignReader::readCastToMatrix(size_t operand) {
  // The bits of 0 are right for any type.
  if (at(operand) == "0" && at(operand + 1) == ";")
    return;
  Tokens rest = tokens.drop_front(std::min(operand, tokens.size()));
  StringRef last;
  while (!rest.empty() && rest[0].isName()) {
    last = rest.consume_front().text;
    while (startsWith(rest, "[") || startsWith(rest, "("))
      (void)takeGroup(rest);
    if (!consume(rest, "."))
      break;
  }
  spreadsOverMatrix |= !matrices.contains(last);
}

void SignReader::endClause(size_t index) {
  Group &group = groups.back();
  Traits clause = std::exchange(group.clause, {});
  group.whole.add(clause);
  computesWithConstantBool |=
      clause.isConstant && clause.isLogical && clause.isVector;
  if (!group.declared.empty() && clause.isConstant)
    constants[group.declared] = group.declaredType;
  group.declared =
      group.declaresConstants && at(index) == "=" ? at(index - 1) : "";
  group.declaresConstants &= at(index) != ";";
}

void SignReader::close(size_t index) {
  endClause(index);
  Group group = groups.pop_back_val();
  if (at(index) == "]") {
    groups.back().clause.isConstant &= group.whole.isConstant;
    size_t dot = skipParentheses(index + 1);
    if (at(dot) != "." || !namesSwizzle(at(dot + 1)))
      return;
    swizzlesAtConstant |= group.whole.isConstant;
    swizzlesTwice |= at(skipParentheses(dot + 2)) == ".";
  } else if (at(index) == "}" && groups.back().declared.empty()) {
    groups.back().clause = {};
  } else {
    readOperand(group.whole, group.start, index);
  }
}

void SignReader::readOperand(Traits operand, size_t first, size_t last) {
  StringRef before = at(first - 1), after = at(last + 1);
  bool isInArithmetic =
      before == "-" || before == "~" || after == "+" || after == "-" ||
      ((after == "<" || after == ">") && at(last + 2) == after);
  computesWithConstantBool |=
      operand.isConstant && operand.isLogical && isInArithmetic;
  groups.back().clause.add(operand);
}

} // namespace

TokenSigns hlslres::findTokenSigns(Tokens tokens) {
  return TokenSigns(SignReader(tokens));
}
