// Finds the misread expressions in clang's syntax tree, and rewrites or refuses
// them. A template has one text for all its types, so rewrites suit any type.

#include "Driver/Clang/ClangMessages.h"
#include "Support/Tokens.h"
#include "TreeNode.h"

#include "mlir/IR/Diagnostics.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::hlslres::Token;
using llvm::hlslres::Tokens;

namespace {

bool holdsBools(TreeNode node) {
  StringRef type = node.getType();
  return type.ends_with("bool") || type.contains("<bool");
}

bool isVector(TreeNode node) { return node.getType().contains("vector<"); }
bool isMatrix(TreeNode node) { return node.getType().contains("matrix<"); }

/// The "int, 2" of a vector or a matrix, or a scalar's type, without its
/// address space.
std::string getTypeArguments(TreeNode node) {
  std::string arguments;
  StringRef written = node.getType();
  if (written.contains('<'))
    written = written.split('<').second.split('>').first;
  for (StringRef word : llvm::split(written, ' ')) {
    bool isSpace = word.starts_with("hlsl_") || word.starts_with("groupshared");
    (arguments += isSpace ? word.substr(word.find(',')) : word) += ' ';
  }
  return arguments;
}

/// The operator, without the `=` of an assignment, if it works on numbers.
StringRef getArithmetic(TreeNode node) {
  StringRef code = node.text("opcode");
  if (node.is("CompoundAssignOperator"))
    code = code.drop_back();
  return llvm::is_contained({"+", "-", "*", "/", "%", "<<", ">>", "~"}, code)
             ? code
             : "";
}

/// Whether clang has added a conversion whose kind contains `kind`.
bool isConverted(TreeNode operand, StringRef kind) {
  return operand.is("ImplicitCastExpr") &&
         (operand.text("castKind").contains(kind) ||
          isConverted(operand[0], kind));
}

bool hasEffect(TreeNode node) {
  return node.is("CompoundAssignOperator") || node.is("HLSLOutArgExpr") ||
         llvm::is_contained({"=", "++", "--"}, node.text("opcode")) ||
         llvm::any_of(llvm::seq(node.size()),
                      [&](size_t index) { return hasEffect(node[index]); });
}

class Repairer {
public:
  Repairer(const ClangReading &reading, MLIRContext *context)
      : reading(reading), context(context),
        isClang23(findClangVersion(reading.ir) == newestClang),
        tokens(llvm::hlslres::tokenize(reading.source, files)) {}

  LogicalResult visit(TreeNode node);

  SourceEdits edits;

private:
  Tokens getTokensFrom(size_t offset) const;
  SourceSpan getSpan(const Token &token) const;
  SourceSpan getSpan(TreeNode node) const;
  Location getLocation(TreeNode node) const;
  LogicalResult refuse(TreeNode node, const Twine &reason) const {
    return emitError(getLocation(node), reason);
  }

  LogicalResult repairArithmetic(TreeNode operation);
  LogicalResult promoteBools(TreeNode operation);
  void repairAssignment(TreeNode assignment);
  void repairRowSwizzle(TreeNode swizzle);
  LogicalResult checkSkippedOperands(TreeNode operation) const;
  void warnOfSize(TreeNode size) const;

  const ClangReading &reading;
  MLIRContext *context;
  bool isClang23;
  std::deque<std::string> files;
  std::vector<Token> tokens;
};

Tokens Repairer::getTokensFrom(size_t offset) const {
  auto first = llvm::partition_point(tokens, [&](const Token &token) {
    return getSpan(token).begin < offset;
  });
  return Tokens(tokens).drop_front(first - tokens.begin());
}

SourceSpan Repairer::getSpan(const Token &token) const {
  size_t begin = token.text.begin() - reading.source.begin();
  return {begin, begin + token.text.size()};
}

SourceSpan Repairer::getSpan(TreeNode node) const {
  SourceSpan first = node.getToken("begin"), last = node.getToken("end");
  if (!first || !last)
    return {};
  // Clang ends a matrix's row, and so all that ends with it, before its `[`.
  for (TreeNode part = node; part.getToken("end").end == last.end;
       part = part[part.size() - 1]) {
    if (!part.is("MatrixSingleSubscriptExpr"))
      continue;
    if (Tokens rest = getTokensFrom(getSpan(part[1]).end); !rest.empty())
      last = getSpan(rest[0]);
    break;
  }
  return {first.begin, last.end};
}

Location Repairer::getLocation(TreeNode node) const {
  Tokens rest = getTokensFrom(node.getToken("begin").begin);
  auto place =
      rest.empty() ? llvm::hlslres::SourcePosition() : rest[0].position;
  return FileLineColLoc::get(context, place.file, place.line, place.column);
}

LogicalResult Repairer::repairArithmetic(TreeNode operation) {
  TreeNode left = operation[0], right = operation[1];
  StringRef code = getArithmetic(operation);
  if (holdsBools(operation))
    return promoteBools(operation);
  // Clang gives a scalar the type of the vector that it is shifted by.
  if ((code == "<<" || code == ">>") && isConverted(left, "VectorSplat")) {
    StringRef lanes = left.getType().split(", ").second.take_front();
    edits.wrap(getSpan(left), "::hlslres::__spread<" + lanes + ">(", ")");
    edits.wrap(getSpan(right), "((uint" + lanes + ")(", "))");
  }
  if (!isConverted(left, "FloatingToIntegral") &&
      !isConverted(right, "FloatingToIntegral"))
    return success();
  if (isMatrix(operation))
    return refuse(operation, "clang would round the float of this '" + code +
                                 "' first; cast the matrix to float");
  if (operation.is("CompoundAssignOperator"))
    repairAssignment(operation);
  return success();
}

/// Clang computes with a bool in one bit, where HLSL takes it for an int.
LogicalResult Repairer::promoteBools(TreeNode operation) {
  StringRef code = getArithmetic(operation);
  bool assigns = operation.is("CompoundAssignOperator");
  if (assigns && code == "*" && !isConverted(operation[1], "Floating"))
    return success();
  if (isMatrix(operation) || (assigns && (code == ">>" || isVector(operation))))
    return refuse(operation, "clang computes this '" + code +
                                 "' of bools in one bit; cast them to int");
  for (size_t index : llvm::seq<size_t>(assigns, operation.size())) {
    TreeNode operand = operation[index];
    if (holdsBools(operand) &&
        getArithmetic(operand.withoutParentheses()).empty())
      edits.wrap(getSpan(operand), "((", ")*1)");
  }
  return success();
}

/// For a vector of integers, clang rounds the 0.5 of `v *= 0.5` first.
void Repairer::repairAssignment(TreeNode assignment) {
  Tokens rest = getTokensFrom(getSpan(assignment[0]).end);
  if (rest.size() < 2)
    return;
  edits.replace({getSpan(rest[0]).begin, getSpan(rest[1]).end}, ",");
  // The type cannot be deduced from what is in a buffer or groupshared.
  std::string type = getTypeArguments(assignment);
  if (isVector(assignment))
    type = "vector<" + type + ">";
  edits.wrap(getSpan(assignment),
             "::hlslres::__assign<'" + rest[0].text + "', " + type + " >(",
             ")");
}

/// One lane of a matrix's row stays a vector in clang's IR, and a second
/// swizzle is lost. Clang 22 also reads past the end of the swizzle of a
/// constant row.
void Repairer::repairRowSwizzle(TreeNode swizzle) {
  TreeNode row = swizzle;
  while (row.is("ExtVectorElementExpr"))
    row = row[0].withoutParentheses();
  SourceSpan whole = getSpan(swizzle), start = getSpan(row);
  if (!row.is("MatrixSingleSubscriptExpr") || !whole || !start)
    return;

  auto toNumber = [](char name) {
    return StringRef("xyzwrgba").find(name) % 4;
  };
  // Only dots, swizzles and closing parentheses follow the row.
  const Token *opening = getTokensFrom(start.begin).data();
  std::string lanes = "xyzw";
  for (const Token &token : getTokensFrom(start.end)) {
    if (token.isName()) {
      std::string chosen = token.text.str();
      for (char &lane : chosen)
        lane = lanes[std::min(toNumber(lane), lanes.size() - 1)];
      lanes = chosen;
    }
    if (getSpan(token).end >= whole.end)
      break;
    edits.replace(getSpan(token), "");
    if (token.text == ")")
      edits.replace(getSpan(*--opening), " ");
  }
  edits.replace(swizzle.getToken("end"),
                lanes.size() == 1
                    ? "[" + std::to_string(toNumber(lanes[0])) + "]"
                    : "." + lanes);
  if (lanes.size() > 1 && !isClang23)
    edits.wrap(getSpan(row[1]), "::hlslres::__opaque(", ")");
}

LogicalResult Repairer::checkSkippedOperands(TreeNode operation) const {
  if (operation.is("ConditionalOperator") ||
      llvm::is_contained({"&&", "||"}, operation.text("opcode")))
    for (TreeNode operand : {operation[1], operation[2]})
      if (hasEffect(operand))
        return refuse(operand, "before HLSL 2021 this is always evaluated, but "
                               "clang may skip it; give it a statement");
  return success();
}

void Repairer::warnOfSize(TreeNode size) const {
  StringRef type = size.size() ? size[0].getType() : size.getType("argType");
  StringRef element = type.split('[').first;
  element.consume_front("const ");
  bool isPlain = element.contains("matrix<") ||
                 (element.contains("vector<") && !element.contains(", 3>")) ||
                 llvm::is_contained({"bool", "int", "unsigned int", "short",
                                     "unsigned short", "long", "unsigned long",
                                     "half", "float", "double"},
                                    element);
  if (!isPlain)
    emitWarning(getLocation(size))
        << "clang 22 pads vectors, and so may give '" << type.str()
        << "' another size than DXC does; use clang 23";
}

LogicalResult Repairer::visit(TreeNode node) {
  if (node.text("name") == "sizeof" && !isClang23)
    warnOfSize(node);
  if (!getArithmetic(node).empty() && getSpan(node) &&
      failed(repairArithmetic(node)))
    return failure();
  if (reading.isBefore2021 && failed(checkSkippedOperands(node)))
    return failure();
  // A true lane is -1. The importer repairs that, unless clang has folded it.
  if (node.is("BinaryOperator") && isVector(node) &&
      llvm::is_contained({"<", "<=", ">", ">=", "==", "!="},
                         node.text("opcode")))
    edits.wrap(getSpan(node), "((", ")&1)");
  // Clang spreads a scalar over a matrix without converting it.
  if (isMatrix(node) && node.text("castKind") == "HLSLAggregateSplatCast" &&
      !node.is("ImplicitCastExpr")) {
    std::string element =
        StringRef(getTypeArguments(node)).split(',').first.str();
    edits.wrap(getSpan(node[0]), "((" + element + ")(", "))");
  }
  if (node.is("ExtVectorElementExpr"))
    repairRowSwizzle(node);
  for (size_t index : llvm::seq(node.size()))
    if (failed(visit(node[index])))
      return failure();
  return success();
}

} // namespace

FailureOr<std::string> hlslres::repairMisread(const ClangReading &reading,
                                              StringRef tree,
                                              MLIRContext *context) {
  Repairer repairer(reading, context);
  // Most of the tree is the prelude, so declarations are parsed one by one.
  for (StringRef piece : llvm::split(tree, "\n    }")) {
    piece = piece.substr(piece.find("\n    {"));
    StringRef number = piece.split("\"offset\": ").second;
    size_t offset = 0;
    if (number.consumeInteger(10, offset) || offset < treeSourceOffset)
      continue;
    llvm::Expected<llvm::json::Value> declaration =
        llvm::json::parse((piece + "}").str());
    if (!declaration)
      return emitError(UnknownLoc::get(context))
             << "cannot read clang's syntax tree: "
             << llvm::toString(declaration.takeError());
    if (failed(repairer.visit(TreeNode(&*declaration))))
      return failure();
  }
  return repairer.edits.apply(reading.source);
}
