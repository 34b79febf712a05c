// Turns tokens into the syntax tree, by recursive descent.

#ifndef HLSLRES_LIB_FRONTEND_PARSE_PARSER_H
#define HLSLRES_LIB_FRONTEND_PARSE_PARSER_H

#include "Frontend/AST/Arena.h"
#include "Frontend/AST/Limits.h"
#include "Frontend/AST/Syntax.h"
#include "Frontend/Lex/Source.h"
#include "Names.h"

namespace mlir::hlslres::frontend {

/// After an error every token reads as the end of the file, so that each rule
/// returns what it has. The next statement or declaration then skips to a `;`
/// or `}`, and goes on. The tree of a source with errors is not to be used.
class Parser {
public:
  Parser(Source &source, Arena &arena, const FrontEndOptions &options)
      : source(source), arena(arena), options(options) {}

  ArrayRef<const syntax::Decl *> parseFile();

private:
  enum class Context { File, Record, Block, Parameter };

  // Parser.cpp
  const Token &peek(unsigned ahead = 0) const;
  bool at(tok::TokenKind kind, unsigned ahead = 0) const;
  bool at(Keyword keyword, unsigned ahead = 0) const;
  /// A word that is no keyword.
  bool atName(unsigned ahead = 0) const { return at(Keyword::None, ahead); }
  Position advance();
  template <typename Kind>
  bool accept(Kind kind) {
    return at(kind) && (advance(), true);
  }
  void expect(tok::TokenKind kind);
  const Word *expectName();
  bool acceptClosingAngle();
  void fail(const Twine &text) { fail(position, text); }
  void fail(Position where, const Twine &text);
  /// After an error, skips the rest of the item that began at `start`.
  void recover(Position start);
  void skipBalanced();
  /// Counts one level of nesting for as long as it lives.
  auto nest() {
    if (++depth > limits::nesting)
      refuseNesting();
    return llvm::scope_exit([this] { --depth; });
  }
  void refuseNesting();

  // Types.cpp
  /// Where the name that starts `ahead` tokens on ends, with its last word.
  std::pair<unsigned, const Word *> scanName(unsigned ahead) const;
  std::optional<unsigned> scanTemplateArguments(unsigned ahead) const;
  std::optional<unsigned> scanParentheses(unsigned ahead) const;
  bool opensTemplateArguments(unsigned ahead, bool isScoped) const;
  bool atSpecifier(unsigned ahead = 0) const;
  /// Where the type that starts `ahead` tokens on ends, if one is known to.
  std::optional<unsigned> scanType(unsigned ahead) const;
  bool atDeclaration() const;
  syntax::Name parseName(bool isType, bool isMember = false);
  const Word *parseOperatorName();
  syntax::TemplateArgument parseTemplateArgument();
  const syntax::Expr *parseDecltypeOperand();
  syntax::Type *parseType();
  const syntax::Type *parseTypeWithDimensions();
  ArrayRef<const syntax::Expr *> parseDimensions();
  void checkDependentName(const syntax::Type &type);

  // Annotations.cpp
  void parseAttributes(SmallVectorImpl<syntax::Attribute> &attributes);
  void parseAnnotations(syntax::Declarator &declarator, Context context);
  syntax::Annotation parseRegister();
  syntax::Annotation parsePackOffset();
  void skipEffectAnnotations();
  void skipEffectState();

  // Declarations.cpp
  syntax::Decl *makeDecl(syntax::Decl::Kind kind);
  ArrayRef<const syntax::Decl *> parseMembers(Context context);
  const syntax::Decl *parseDeclaration(Context context);
  const syntax::Decl *
  parseBareDeclaration(Context context, ArrayRef<syntax::Attribute> attributes);
  syntax::Decl *parseSimple(Context context, bool isCondition = false);
  syntax::Declarator parseDeclarator(Context context, const syntax::Type &type);
  void parseFunction(syntax::Declarator &declarator);
  const syntax::Decl *parseRecord();
  const syntax::Decl *parseEnum();
  syntax::Decl *parseNamespace();
  syntax::Decl *parseBuffer();
  syntax::Decl *parseUsing();
  syntax::Decl *parseTemplate(Context context);
  syntax::Decl *parseStaticAssert();
  void declare(const syntax::Name &name, NameKind kind);

  // Statements.cpp
  syntax::Stmt *parseBlock();
  syntax::Stmt *parseBody();
  const syntax::Stmt *parseStatement();
  const syntax::Stmt *parseSubstatement();
  void parseStatementInto(syntax::Stmt &statement);
  void parseCondition(syntax::Stmt &statement);
  void parseFor(syntax::Stmt &statement);

  // Expressions.cpp
  syntax::Expr *makeExpr(syntax::Expr::Kind kind, Position where,
                         ArrayRef<const syntax::Expr *> operands = {},
                         tok::TokenKind sign = tok::unknown);
  const syntax::Expr *parseExpression();
  const syntax::Expr *parseAssignment();
  const syntax::Expr *parseInitializer();
  const syntax::Expr *parseConditional();
  const syntax::Expr *parseBinary(unsigned minPrecedence);
  const syntax::Expr *parseUnary();
  bool atCast() const;
  const syntax::Expr *parseSizeof();
  const syntax::Expr *parsePostfix(const syntax::Expr *operand);
  const syntax::Expr *parsePrimary();
  void parseArguments(SmallVectorImpl<const syntax::Expr *> &arguments);

  Source &source;
  Arena &arena;
  const FrontEndOptions &options;
  KnownNames names;
  Position position = 0;
  unsigned depth = 0;
  bool hasFailed = false;
  /// Whether `>` ends the expression, as it does a template's argument.
  bool isInAngles = false;
  /// Whether the next name that is declared is a template's.
  bool declaresTemplate = false;
  /// The words in the names that the open templates declare.
  SmallVector<const Word *> ownNames;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_PARSE_PARSER_H
