// What the parser makes: the source as written, with no name resolved. A
// template is checked from this tree again for each of its instances.

#ifndef HLSLRES_LIB_FRONTEND_AST_SYNTAX_H
#define HLSLRES_LIB_FRONTEND_AST_SYNTAX_H

#include "Frontend/Lex/Token.h"
#include "llvm/ADT/ArrayRef.h"

namespace mlir::hlslres::frontend::syntax {

struct Decl;
struct Expr;
struct Stmt;
struct Type;

/// One of the two is set. A bare name is a `value`, whatever it means.
struct TemplateArgument {
  const Type *type = nullptr;
  const Expr *value = nullptr;
};

struct NamePart {
  const Word *word;
  Position at;
  bool hasArguments = false;
  ArrayRef<TemplateArgument> arguments;
};

/// Such as `::Sky::Layer<float>::count`.
struct Name {
  bool isGlobal = false;
  ArrayRef<NamePart> parts;

  bool empty() const { return parts.empty(); }
  bool isQualified() const { return isGlobal || parts.size() > 1; }
  const NamePart &last() const { return parts.back(); }
  /// The word, if that is all of the name.
  const Word *getPlainWord() const {
    return empty() || isQualified() || last().hasArguments ? nullptr
                                                           : last().word;
  }
};

/// `[name(...)]` or `[[scope::name(...)]]`.
struct Attribute {
  const Word *scope;
  const Word *name;
  Position at;
  ArrayRef<const Expr *> arguments;
};

struct Type {
  Position at;
  Specifiers specifiers = Specifiers::None;
  Name name;
  /// `struct`, `class` or `enum` before the name.
  Keyword tag = Keyword::None;
  /// The struct or enumeration that is defined in place of a name.
  const Decl *definition = nullptr;
  /// Of a type without a declarator. A null one is `[]`.
  ArrayRef<const Expr *> dimensions;
  /// The operand of `__decltype`, in place of a name.
  const Expr *operand = nullptr;
};

/// What follows a colon.
struct Annotation {
  enum Kind { Semantic, Register, PackOffset, Access } kind;
  Position at;
  /// The semantic, or such as `t3` or `c2`. Null in `register(space1)`.
  const Word *word = nullptr;
  /// The `space1` of a register, the `y` of a packoffset, or a stage that may
  /// `read` or `write` a payload's member.
  const Word *detail = nullptr;
  /// The stage that a register holds for.
  const Word *profile = nullptr;
  /// The 2 of `t3[2]`.
  const Expr *offset = nullptr;
};

struct Declarator {
  Position at;
  /// Empty for a parameter or a bit field without one.
  Name name;
  ArrayRef<const Expr *> dimensions;
  /// Those that follow a variable's name.
  ArrayRef<Attribute> attributes;
  ArrayRef<Annotation> annotations;
  const Expr *bitWidth = nullptr;
  const Expr *initializer = nullptr;

  bool isFunction = false;
  bool isConstMethod = false;
  ArrayRef<const Decl *> parameters;
  const Stmt *body = nullptr;
};

struct TemplateParameter {
  const Word *name;
  Position at;
  /// Null if the parameter is a type.
  const Type *valueType = nullptr;
  TemplateArgument byDefault;
};

struct Decl {
  enum Kind {
    /// Variables, functions, typedefs, or only the definition in `type`.
    Simple,
    Record,
    Enum,
    Namespace,
    /// `cbuffer` or `tbuffer`.
    Buffer,
    /// `using name = type;`
    Alias,
    UsingName,
    UsingNamespace,
    /// Its one member is what it declares.
    Template,
    /// `template struct S<int>;`, with its one member.
    Instantiation,
    StaticAssert,
  } kind;
  Position at;
  ArrayRef<Attribute> attributes;
  Name name;
  /// The keyword of a record or a buffer; `Class` for a scoped enumeration.
  Keyword keyword = Keyword::None;
  bool hasBody = false;
  /// Also what an enumeration is stored as.
  const Type *type = nullptr;
  /// Also enumerators, and the annotations of a buffer.
  ArrayRef<Declarator> declarators;
  ArrayRef<const Type *> bases;
  ArrayRef<const Decl *> members;
  ArrayRef<TemplateParameter> parameters;
  const Expr *condition = nullptr;
};

struct Expr {
  enum Kind {
    Number,
    Character,
    String,
    Boolean,
    This,
    Named,
    Prefix,
    Postfix,
    /// Assignments and the comma too.
    Binary,
    Conditional,
    /// The first operand is what is called.
    Call,
    Subscript,
    Member,
    Cast,
    Sizeof,
    /// In braces.
    List,
  } kind;
  Position at;
  ArrayRef<const Expr *> operands;
  tok::TokenKind sign = tok::unknown;
  unsigned depth = 1;
  /// A literal's spelling, or the text of a string.
  const Word *word = nullptr;
  Name name;
  const Type *type = nullptr;
};

struct Stmt {
  enum Kind {
    Block,
    /// A function's body that is left out. See IdleBodies.
    Idle,
    Declaration,
    Expression,
    If,
    For,
    While,
    Do,
    Switch,
    /// Only the label; `default` has no value.
    Case,
    Break,
    Continue,
    Discard,
    Return,
  } kind;
  Position at;
  ArrayRef<Attribute> attributes;
  ArrayRef<const Stmt *> statements;
  /// The closing brace of a block.
  Position end = 0;
  /// Also one that stands for a condition.
  const Decl *declaration = nullptr;
  /// Also a condition.
  const Expr *value = nullptr;
  const Expr *step = nullptr;
  const Stmt *start = nullptr, *body = nullptr, *otherwise = nullptr;
};

} // namespace mlir::hlslres::frontend::syntax

#endif // HLSLRES_LIB_FRONTEND_AST_SYNTAX_H
