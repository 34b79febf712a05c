// What semantic analysis makes: every name is resolved, every conversion is a
// node, and every template is instantiated.

#ifndef HLSLRES_LIB_FRONTEND_AST_TREE_H
#define HLSLRES_LIB_FRONTEND_AST_TREE_H

#include "Constant.h"
#include "Syntax.h"

namespace mlir::hlslres::frontend {

struct Builtin;
struct Expr;
struct Function;
struct Scope;
struct Stmt;

/// An attribute with its arguments evaluated.
struct SourceAttribute {
  /// In small letters, such as "numthreads" or "vk::binding".
  StringRef name;
  Position at;
  ArrayRef<int64_t> numbers;
  StringRef text;
  ArrayRef<Expr *> planes = {};
  double real = 0;
};

/// What a name can stand for.
struct Entity {
  enum Kind { Variable, Function, Type, Value, Namespace, Template } kind;
  const Word *name = nullptr;
  Position at = 0;
  /// Of a variable or a value; a function's result; what a type's name means.
  TypePtr type = nullptr;
  /// A value, a variable's initializer or a default argument.
  Expr *value = nullptr;
  /// The members of a namespace; where a function or a template is declared;
  /// the loop that a variable has outlived.
  Scope *scope = nullptr;
  ArrayRef<SourceAttribute> attributes;
  /// Set in a type's name whose variables are all `const`.
  bool isConstAlias = false;

  StringRef getName() const { return name ? name->text : ""; }
  const SourceAttribute *findAttribute(StringRef wanted) const {
    for (const SourceAttribute &attribute : attributes)
      if (attribute.name == wanted)
        return &attribute;
    return nullptr;
  }
};

/// A `register(...)`.
struct WrittenRegister {
  /// 0 if only a space is written.
  char letter = 0;
  std::optional<uint32_t> number, space;
};

struct Variable : Entity {
  enum Storage {
    Local,
    Parameter,
    Field,
    Static,
    Groupshared,
    /// What the application gives: a resource, or a constant in a buffer.
    Uniform,
    Specialization,
  } storage = Local;
  Specifiers specifiers = Specifiers::None;
  /// With its namespaces, if it is a global.
  StringRef fullName;
  const Word *semantic = nullptr;
  Position semanticAt = 0;
  ArrayRef<WrittenRegister> registers;
  /// In bytes, from `packoffset` or `register(c3)`.
  std::optional<uint32_t> offset;

  /// The struct of a field, or the constant buffer of a uniform's data.
  Record *owner = nullptr;
  /// Its number there.
  uint32_t index = 0;
  /// The `cbuffer` block that a uniform is declared in, if any.
  const Record *block = nullptr;
  bool isBase = false;
  /// A bit field whose offset is 0 starts a word.
  uint8_t bitWidth = 0, bitOffset = 0;
  /// A bit field without bits ends a word. It takes an item of a list.
  bool hasNoBits = false;

  /// Stands for the initializer of a static global, in calls and mentions.
  frontend::Function *initializer = nullptr;

  /// Whether anything but its initializer writes it.
  bool isModified = false;
  bool isAtomicTarget = false;
  /// A static of a function is initialized when control first reaches it.
  bool isInFunction = false;

  /// Of a payload's member, as `hlslres.payload_access` has it.
  std::optional<uint16_t> access;

  bool has(Specifiers wanted) const { return hasAny(specifiers, wanted); }
  bool isInput() const { return has(Specifiers::In) || !has(Specifiers::Out); }
  static bool classof(const Entity *e) { return e->kind == Entity::Variable; }
};

/// A type or a number.
struct TemplateValue {
  TypePtr type = nullptr;
  int64_t number = 0;
  /// Of a type.
  bool isConst = false;

  bool operator==(const TemplateValue &other) const {
    return type == other.type && number == other.number &&
           isConst == other.isConst;
  }
  bool operator<(const TemplateValue &other) const {
    return std::tie(type, number, isConst) <
           std::tie(other.type, other.number, other.isConst);
  }
};

/// Why a template's instance exists.
struct Instantiation {
  const Entity *origin;
  ArrayRef<TemplateValue> arguments;
  Position requestedAt;
  const Instantiation *outer;
  unsigned depth;
};

struct Record {
  std::string fullName;
  const Word *name = nullptr;
  Position at = 0;
  SourceType *type = nullptr;
  Scope *scope = nullptr;
  std::vector<Variable *> fields;
  bool isComplete = false, isBeingDefined = false, isInterface = false;
  /// Of this very struct, or null.
  const Instantiation *instantiation = nullptr;
  /// The resource that a `cbuffer` block or `$Globals` is.
  Variable *buffer = nullptr;
  /// For the operands of a `vk::SpirvType`, those of its aliases, and its
  /// layout.
  ArrayRef<SourceAttribute> attributes;
  uint32_t inlineSize = 0, inlineAlignment = 1;
  bool isClass = false, isRayPayload = false;
};

struct Enumeration {
  std::string fullName;
  Scope *scope = nullptr;
  bool isScoped = false;
  /// Set for a `vk::BufferPointer`, which is an address of a type of its own.
  TypePtr pointee = nullptr;
  uint32_t alignment = 0;
};

struct Function : Entity {
  StringRef fullName;
  Specifiers specifiers = Specifiers::None;
  SmallVector<frontend::Variable *, 4> parameters;
  /// Null unless it is a method that is not static.
  frontend::Variable *self = nullptr;
  /// Of a struct, whether it is static or not.
  bool isMethod = false;
  bool isConstMethod = false;
  /// Has the result's type and semantic.
  frontend::Variable *result = nullptr;
  Stmt *body = nullptr;
  /// Whether a `return` stands anywhere but at the very end.
  bool returnsEarly = false;

  /// What `body` is made from, when its turn comes.
  const syntax::Declarator *definition = nullptr;
  Scope *definitionScope = nullptr;
  const Instantiation *instantiation = nullptr;
  bool isQueued = false;

  /// Dead code counts in all three.
  std::vector<const frontend::Variable *> globals;
  std::vector<std::pair<Function *, Position>> calls;
  /// The buffers whose counters it steps, or which it copies.
  std::vector<const frontend::Variable *> counterMentions;

  /// Whether other libraries cannot see it.
  bool isInternal() const {
    return !isMethod && hasAny(specifiers, Specifiers::Static);
  }
  static bool classof(const Entity *e) { return e->kind == Entity::Function; }
};

/// One element of a vector or a matrix.
struct Lane {
  uint8_t row, column;
};

struct Expr {
  enum Kind : uint8_t {
    Invalid,
    Literal,
    String,
    // These can name memory.
    Reference,
    /// `variable` of the operand, which may be a base.
    Field,
    /// An array's element, a matrix's row or a vector's lane.
    Index,
    Swizzle,
    /// Of a buffer or a texture: object, coordinates, and any mip or sample.
    Element,
    /// What a `ConstantBuffer<T>` holds.
    Contents,
    // These give values.
    /// Between numeric types, between spellings of one type, or to `void`.
    Convert,
    /// The operands' scalars in order; those left over are dropped.
    Flatten,
    /// The operand in every scalar of an aggregate; without one, a new query.
    Fill,
    /// A descriptor heap's element, at the operand.
    HeapElement,
    Unary,
    Binary,
    /// Runs only the chosen operand.
    Branch,
    /// Runs all three, and chooses each lane.
    Select,
    Assign,
    /// `target op= value`, in the type of `value`.
    Update,
    /// As `Update`, but it gives the old value.
    PostUpdate,
    Sequence,
    /// A method's object is the first operand, as it is of a builtin.
    Call,
    BuiltinCall,
  } kind;
  Position at;
  TypePtr type;
  MutableArrayRef<Expr *> operands;
  Operator op = Operator::Add;
  bool hasEffects = false;
  /// An assignment or an update is written in its turn, so it gives its target.
  bool givesTarget = false;
  /// Tells a `Flatten` that converts from one that lists.
  bool isCast = false;
  /// One for each scalar, row by row, if all are known.
  ArrayRef<Constant> constants;

  Variable *variable = nullptr;
  Function *function = nullptr;
  const Builtin *builtin = nullptr;
  /// What a builtin's operands are given or written as.
  ArrayRef<TypePtr> parameterTypes;
  ArrayRef<Lane> lanes;
  /// Of a string.
  StringRef text;

  bool isConstant() const { return !constants.empty(); }
  bool isInvalid() const { return type->is(SourceType::Error); }
  bool isPart() const { return kind >= Field && kind <= Swizzle; }
  /// What is below its fields, indices and swizzles.
  const Expr *getWhole() const {
    const Expr *whole = this;
    while (whole->isPart())
      whole = whole->operands[0];
    return whole;
  }
};

/// The literal that a string is, through any variables; null if it is none.
inline const Expr *findString(const Expr &string) {
  const Expr *found = &string;
  while (found && found->kind == Expr::Reference &&
         !found->variable->isModified)
    found = found->variable->value;
  return found && found->kind == Expr::String && !found->type->object ? found
                                                                      : nullptr;
}

struct Stmt {
  enum Kind {
    Block,
    Declare,
    Evaluate,
    If,
    Loop,
    /// Its labels are among its own `statements`.
    Switch,
    Case,
    Break,
    Continue,
    Discard,
    Return,
  } kind;
  Position at;
  /// Also a condition; null for `default`, and for a loop without one.
  Expr *value = nullptr;
  Variable *variable = nullptr;
  ArrayRef<Stmt *> statements;
  Stmt *body = nullptr, *otherwise = nullptr;
  /// A loop's condition may be a declaration, which comes before `value`.
  Stmt *beforeTest = nullptr;
  Expr *step = nullptr;
  bool testsFirst = true;
  std::optional<BranchHint> branchHint;
  std::optional<LoopHint> loopHint;
  uint32_t unrollCount = 0;
  bool endsAtUnrollCount = false;
};

/// A function that something outside the shader calls.
struct Root {
  Function *function;
  /// None if it is only exported.
  std::optional<Stage> stage;
  /// The name that `-exports` gives it, or its own without the namespaces.
  StringRef name;

  // As in `#hlslres.stage_state`.
  Primitive input = Primitive::None, output = Primitive::None;
  uint32_t inputVertices = 0, outputVertices = 0, outputPrimitives = 0;
  Partitioning partitioning = Partitioning::None;
  Function *patchFunction = nullptr;
  const Variable *payload = nullptr, *hitAttributes = nullptr;
};

/// As in `hlslres.subobject`.
struct Subobject {
  const Variable *variable;
  SubobjectKind kind;
  SmallVector<int32_t> numbers;
  SmallVector<StringRef> names;
};

struct Program {
  /// In the order of the source, with the `cbuffer` blocks and `$Globals`.
  std::vector<Variable *> globals;
  std::vector<Root> roots;
  std::vector<Subobject> subobjects;
  /// Whether any function asks for an input at another point.
  bool evaluatesInputs = false;
  /// Whether a `vk::SpirvType` brings capabilities or extensions with it.
  bool hasTypeAttributes = false;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_AST_TREE_H
