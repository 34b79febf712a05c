// Checks the syntax tree, and makes the typed tree from it.

#ifndef HLSLRES_LIB_FRONTEND_SEMA_SEMA_H
#define HLSLRES_LIB_FRONTEND_SEMA_SEMA_H

#include "Frontend/AST/Limits.h"
#include "Frontend/Builtins/Builtin.h"
#include "Frontend/Sema/Expressions/Rules.h"
#include "Scope.h"
#include "llvm/Support/SaveAndRestore.h"

#include <deque>

namespace mlir::hlslres::frontend {

/// No function returns null for an error: it reports, and gives something of
/// the type `Error`, about which nothing more is said.
class Sema {
public:
  Sema(Source &source, Arena &arena, TypeTable &types,
       const FrontEndOptions &options);

  Program check(ArrayRef<const syntax::Decl *> file);

private:
  using Exprs = SmallVector<Expr *, 4>;
  /// For each parameter of a template, what is known of it so far.
  using Bindings = SmallVector<std::optional<TemplateValue>, 4>;

  /// What a name has been found to mean.
  struct Meaning {
    Entities entities;
    /// Set if it is a type.
    TypePtr type = nullptr;
    /// Such as "lerp" or "vk::ReadClock", if a builtin could be meant.
    StringRef builtinName;
    /// An error has been reported.
    bool isInvalid = false;
    /// It is an alias of a `const` type.
    bool isConst = false;
  };

  /// What a function's body is being checked in.
  struct Body {
    Function *function = nullptr;
    unsigned numLoops = 0;
    /// The innermost `switch`, and the values of its labels.
    Stmt *choice = nullptr;
    DenseSet<APInt> *labels = nullptr;
    unsigned numReturns = 0;
  };

  // Sema.cpp
  void error(Position at, const Twine &text);
  Expr *fail(Position at, const Twine &text);
  TypePtr failType(Position at, const Twine &text);
  void warn(Position at, StringRef name, const Twine &text);
  void note(Position at, const Twine &text);
  /// Runs `attempt` in silence; returns whether it met no error.
  bool tryQuietly(function_ref<void()> attempt);
  /// Counts one level of nesting, also through templates.
  llvm::SaveAndRestore<unsigned> nest(Position at);
  /// Each change to a variable that a function may not own comes here.
  void noteChange(const Variable &variable) {
    source.numTraces += variable.storage > Variable::Parameter;
  }
  StringRef save(const Twine &text);
  static std::string quote(TypePtr type) { return "'" + type->str() + "'"; }

  // Lookup.cpp
  Scope *makeScope(Scope *parent, const Word *name = nullptr);
  llvm::SaveAndRestore<Scope *> enter(Scope *inner) { return {scope, inner}; }
  void declare(Entity *entity) { declare(entity, *scope); }
  void declare(Entity *entity, Scope &where);
  Entity *makeTypeName(const Word *name, Position at, TypePtr type);
  Entity *makeAlias(const Word *name, Position at, TypePtr type, bool isConst);
  Entities lookUpIn(Scope &where, const Word *name, bool wantsType);
  Entities lookUp(const Word *name, bool wantsType);
  Meaning resolvePart(const syntax::Name &name, size_t index, Scope *within,
                      bool wantsType);
  /// The scope that the qualifiers name; null after an error.
  Scope *resolveQualifiers(const syntax::Name &name);
  Scope *findHome(const syntax::Name &name);
  Meaning resolve(const syntax::Name &name, bool wantsType);
  void reportUnknown(const syntax::Name &name, StringRef what,
                     const Scope *within = nullptr);

  // BuiltinTypes.cpp
  TypePtr resolveBuiltinType(StringRef name, const syntax::NamePart &part);
  TypePtr resolveShape(StringRef name, const syntax::NamePart &part);
  TypePtr resolveObject(const ObjectClass &object,
                        const syntax::NamePart &part);
  TypePtr getBuiltinStruct(StringRef name);

  // TypeNames.cpp
  TypePtr resolveType(const syntax::Type &written) {
    return resolveWithConst(written).type;
  }
  TypePtr resolveType(const syntax::TemplateArgument &argument) {
    return resolveWithConst(argument).type;
  }
  TemplateValue resolveWithConst(const syntax::Type &written);
  TemplateValue resolveWithConst(const syntax::TemplateArgument &argument);
  TemplateValue resolveTypeName(const syntax::Type &written);
  TemplateValue resolveDecltype(const syntax::Expr &operand);
  /// For a declaration whose type has been resolved. It may resolve it again,
  /// so in what nests it would take exponential time.
  bool isConst(const syntax::Type &written);
  TypePtr applySpecifiers(TypePtr type, const syntax::Type &written);
  TypePtr applyDimensions(TypePtr type, ArrayRef<const syntax::Expr *> sizes,
                          Position at);
  TypePtr checkLimits(TypePtr type, Position at);
  /// Instantiates a struct that is only named so far.
  bool complete(TypePtr type, Position at);
  std::optional<int64_t> requireInteger(const Expr &value, Position at,
                                        StringRef what);
  std::optional<int64_t> evaluateInteger(const syntax::Expr &written,
                                         StringRef what);

  // VulkanTypes.cpp
  TypePtr resolvePointer(const syntax::NamePart &part);
  Expr *castPointer(const syntax::NamePart &name, ArrayRef<Expr *> arguments);
  TypePtr resolveInlineType(StringRef name, const syntax::NamePart &part);
  std::optional<int64_t>
  evaluateArgument(const syntax::TemplateArgument &argument);

  // Attributes.cpp
  enum Subject {
    OnFunction = 1,
    OnVariable = 2,
    OnLoop = 4,
    OnBranch = 8,
    OnStruct = 16
  };
  ArrayRef<SourceAttribute> checkAttributes(ArrayRef<syntax::Attribute> written,
                                            unsigned subject);

  // Annotations.cpp
  void checkAnnotations(Variable &variable,
                        const syntax::Declarator &declarator);
  void checkRegister(Variable &variable, const syntax::Annotation &annotation);
  void checkPackOffset(Variable &variable,
                       const syntax::Annotation &annotation);

  // Declarations.cpp
  void checkDeclaration(const syntax::Decl &declaration,
                        SmallVectorImpl<Stmt *> *statements = nullptr);
  void checkSimple(const syntax::Decl &declaration,
                   SmallVectorImpl<Stmt *> *statements);
  void checkNamespace(const syntax::Decl &declaration);
  void checkUsing(const syntax::Decl &declaration);
  void checkStaticAssert(const syntax::Decl &declaration);
  void declareAlias(const syntax::NamePart &name, TypePtr type,
                    const syntax::Type &written);

  // Variables.cpp
  Variable *makeVariable(const syntax::Decl &declaration,
                         const syntax::Declarator &declarator, TypePtr base);
  void chooseStorage(Variable &variable, bool isInFunction);
  Variable *declareVariable(const syntax::Decl &declaration,
                            const syntax::Declarator &declarator, TypePtr base,
                            bool isInFunction);
  void initializeVariable(Variable &variable, const syntax::Expr *written);
  void defineStaticMember(const syntax::Declarator &declarator, TypePtr base);
  Record *makeBuffer(const Word *name, Position at, StringRef className);
  void checkBuffer(const syntax::Decl &declaration);
  void addUniform(Variable &variable);

  // Records.cpp
  Record *makeRecord(const Word *name, Position at);
  TypePtr checkRecord(const syntax::Decl &declaration);
  void defineRecord(Record &record, const syntax::Decl &declaration);
  void addField(Record &record, Variable &field);
  void declareField(const syntax::Decl &declaration,
                    const syntax::Declarator &declarator, TypePtr base);

  // Enumerations.cpp
  SmallVector<Entity *> declareEnumerators(const syntax::Decl &declaration,
                                           TypePtr stored);
  TypePtr checkEnum(const syntax::Decl &declaration);

  // Functions.cpp
  Function *makeFunction(const syntax::Decl &declaration,
                         const syntax::Declarator &declarator, TypePtr base,
                         Scope &home);
  Variable *makeParameter(const syntax::Decl &declaration);
  static bool haveSameParameters(const Function &a, const Function &b);
  void declareFunction(const syntax::Decl &declaration,
                       const syntax::Declarator &declarator, TypePtr base);
  void redeclare(Function &known, const Function &again);
  void checkBody(Function &function);
  void require(Function &function, Position at);
  void queueInstance(Function &function);
  void checkWaitingBodies();

  // Templates.cpp
  void checkTemplate(const syntax::Decl &declaration);
  Template *declareTemplate(const syntax::NamePart &name, Template::Makes makes,
                            Pattern pattern);
  Scope *bind(const Pattern &pattern,
              ArrayRef<std::optional<TemplateValue>> values, Scope *parent);
  /// Whether it names a template's parameter, or has one as an argument.
  bool isDependent(const syntax::Name &name);
  bool readArguments(const Pattern &pattern,
                     ArrayRef<syntax::TemplateArgument> written, Position at,
                     Bindings &bindings);
  std::optional<std::vector<TemplateValue>>
  addDefaults(const Pattern &pattern, Bindings bindings, Position at);
  const Instantiation *makeInstantiation(Template &origin,
                                         ArrayRef<TemplateValue> values,
                                         Position at);
  /// The instance's name, or null after an error.
  Entity *instantiateType(Template &origin, const syntax::NamePart &name);
  void instantiateRecord(Record &record, Position at);
  void defineOuterMembers(Record &record);
  Function *instantiateFunction(Template &origin, const syntax::NamePart &name,
                                ArrayRef<TypePtr> arguments,
                                TypePtr result = nullptr);
  Function *instantiateFunction(Template &origin,
                                const std::vector<TemplateValue> &values,
                                Position at);
  void findDefinition(Function &function);

  // Instances.cpp
  Function *findInstance(const syntax::NamePart &name, const Function &written);
  void specializeFunction(const syntax::Decl &declaration);
  void instantiateMethods(const syntax::Decl &written);
  void checkInstantiation(const syntax::Decl &declaration);

  // Deduction.cpp
  class Deduction;
  bool deduceFromCall(const Pattern &pattern, ArrayRef<TypePtr> arguments,
                      TypePtr result, Bindings &bindings);
  std::optional<Bindings> matchSpecialization(const Template &origin,
                                              const Pattern &pattern,
                                              ArrayRef<TemplateValue> values);
  /// How much of a template's parameter types or arguments is spelled out.
  static unsigned getSpecificity(const Pattern &pattern);

  // Statements.cpp
  Stmt *makeStmt(Stmt::Kind kind, Position at) {
    return arena.make<Stmt>(kind, at);
  }
  Stmt *makeBlock(Position at, ArrayRef<Stmt *> statements);
  void checkStatement(const syntax::Stmt &written,
                      SmallVectorImpl<Stmt *> &out);
  Stmt *checkScoped(const syntax::Stmt *written);
  Expr *checkCondition(const syntax::Stmt &written,
                       SmallVectorImpl<Stmt *> &out);
  void checkIf(const syntax::Stmt &written, SmallVectorImpl<Stmt *> &out);
  void checkLoop(const syntax::Stmt &written, SmallVectorImpl<Stmt *> &out);
  void checkSwitch(const syntax::Stmt &written, SmallVectorImpl<Stmt *> &out);
  void checkSwitchBody(const syntax::Stmt &written,
                       SmallVectorImpl<Stmt *> &out);
  Stmt *checkLabel(const syntax::Stmt &written);
  Stmt *checkReturn(const syntax::Stmt &written);
  void readHints(const syntax::Stmt &written, Stmt &statement);

  // Expressions.cpp
  Expr *makeExpr(Expr::Kind kind, Position at, TypePtr type,
                 ArrayRef<Expr *> operands = {});
  /// Folds an expression that has all its fields.
  Expr *finish(Expr *expr);
  Expr *makeLiteral(Position at, TypePtr type, Constant value);
  Expr *makeReference(Variable &variable, Position at);
  Expr *makeInvalid(Position at);
  Expr *checkExpr(const syntax::Expr &written);
  Exprs checkExprs(ArrayRef<const syntax::Expr *> written);
  Expr *checkNumber(const syntax::Expr &written);
  Expr *checkName(const syntax::Name &name, const Meaning &meaning);
  Expr *checkBuiltinName(const syntax::Name &name, StringRef text);
  Expr *getThis(Position at);
  Expr *checkUnevaluated(function_ref<Expr *()> check);
  TypePtr resolveMeasured(const syntax::Expr &operand);
  Expr *checkSizeof(const syntax::Expr &written);

  // Conversions.cpp
  Expr *convert(Expr *value, TypePtr to, bool isExplicit = false);
  Expr *convertScalar(Expr *value, Scalar to);
  Expr *convertCondition(Expr *value);
  /// Gives literals the type that they have when nothing else decides.
  Expr *settle(Expr *value);
  void warnOfLoss(const Expr &value, TypePtr to);
  Expr *selectBase(Expr *object, const Record *base);
  Expr *readConstantBuffer(Expr *object);
  /// `type` may be an array without a size.
  Expr *checkInitializer(const syntax::Expr &written, TypePtr type);
  void flattenList(const syntax::Expr &written, Exprs &items);
  Expr *makeList(Position at, TypePtr type, MutableArrayRef<Expr *> items);
  Expr *construct(Position at, TypePtr type, MutableArrayRef<Expr *> arguments);

  // Operators.cpp
  Expr *checkPrefix(const syntax::Expr &written);
  Expr *checkStep(const syntax::Expr &written, Expr *target);
  Expr *checkBinary(const syntax::Expr &written);
  bool checkOperands(Position at, Operator op, ArrayRef<Expr *> operands);
  Expr *makeArithmetic(Position at, Operator op, Expr *left, Expr *right);
  Expr *makeLogical(Position at, Operator op, Expr *left, Expr *right);
  Expr *makeAssignment(Position at, Expr *target, Expr *value);
  Expr *makeUpdate(Position at, Operator op, Expr *target, Expr *value);
  Expr *makeChoice(Position at, Expr *condition, Expr *ifTrue, Expr *ifFalse,
                   bool skips);
  /// Null if no operand is a struct.
  Expr *callOperator(Position at, StringRef sign,
                     MutableArrayRef<Expr *> operands);

  // Members.cpp
  Expr *checkMember(Expr *object, const syntax::Name &name);
  Entities findMembers(Expr *&object, const syntax::Name &name);
  Expr *selectField(Expr *object, Variable &field, Position at);
  Expr *checkSwizzle(Expr *value, const syntax::NamePart &name);
  Expr *checkSubscript(Position at, Expr *whole, Expr *index);
  Expr *subscriptObject(Position at, Expr *object, Expr *index);
  /// Why `target` cannot be written; empty if it can.
  std::string findWriteFault(Expr &target);
  bool requireWritable(Expr &target);
  void markModified(const Expr &target);
  void mentionCounter(const Expr &buffer);

  // Calls.cpp
  struct Candidate;
  ArrayRef<const Builtin *> lookUpBuiltins(StringRef name,
                                           const ObjectClass *object);
  Expr *checkCall(const syntax::Expr &written);
  Expr *callMethod(Expr *object, const syntax::Name &name,
                   MutableArrayRef<Expr *> arguments);
  Entities findByArguments(const Word *name, ArrayRef<Expr *> arguments);
  Expr *callOverloads(const syntax::NamePart &name,
                      ArrayRef<Entity *> overloads,
                      ArrayRef<const Builtin *> records, Expr *object,
                      MutableArrayRef<Expr *> arguments);
  void rate(Candidate &candidate, ArrayRef<Expr *> arguments);
  void reportCandidates(const syntax::NamePart &name,
                        ArrayRef<Candidate> candidates, bool isAmbiguous);
  Expr *makeCall(Position at, const Candidate &chosen, Expr *object,
                 MutableArrayRef<Expr *> arguments);

  // BuiltinCalls.cpp
  struct BuiltinTypes;
  void matchBuiltin(Candidate &candidate, const syntax::NamePart &name,
                    TypePtr object, ArrayRef<Expr *> arguments);
  std::string findLetters(const Builtin &builtin,
                          const BuiltinSignature &signature,
                          ArrayRef<Expr *> arguments, BuiltinTypes &letters);
  TypePtr getBuiltinType(const BuiltinParameter &parameter,
                         const BuiltinTypes &letters, const Expr *argument);
  TypePtr getBuiltinShape(char shape, Scalar scalar,
                          const BuiltinTypes &letters);
  SmallVector<TypePtr> findMatrixTypes(StringRef name, Scalar scalar,
                                       ArrayRef<Expr *> arguments);
  Expr *finishBuiltinCall(Expr *call, const Candidate &chosen);

  // Roots.cpp
  void findRoots();
  void findLibraryRoots();
  void applyExportList();
  void checkEntryPoint(Function &function, Stage stage);
  void checkRecursion();

  // Stages.cpp
  void checkStage(Root &root);
  const SourceAttribute *requireAttribute(const Root &root, StringRef name);
  template <typename T>
  T readChoice(const Root &root, StringRef name,
               ArrayRef<std::pair<StringRef, T>> choices);
  void checkGeometry(Root &root);
  const Variable *findPatch(const Function &function, StringRef name);
  Function *findPatchFunction(const Root &root);
  void checkTessellation(Root &root);
  void checkMesh(Root &root);
  void checkRayShader(Root &root);

  // StateObjects.cpp
  void checkSubobject(Variable &variable, const syntax::Expr *written);
  void checkAccess(Variable &field, const syntax::Annotation &annotation);
  void checkPayload(Record &record);

  Source &source;
  Arena &arena;
  TypeTable &types;
  const FrontEndOptions &options;
  LanguageRules rules;
  TypePtr errorType;
  Program program;

  Scope *fileScope, *scope;
  /// Holds no name of its own, unless the shader opens it.
  Scope *vulkanScope = nullptr;
  /// The variable whose initializer is being checked.
  Variable *initialized = nullptr;
  Body body;
  /// Takes the calls of what is never run, such as the size of an array.
  Function *outsideFunctions = nullptr;
  /// The `cbuffer` block that is open, and the one for loose globals.
  Record *openBuffer = nullptr, *looseGlobals = nullptr;
  /// Methods are checked once the outermost struct is complete.
  unsigned numOpenRecords = 0;
  std::vector<Function *> waitingMethods;
  /// Instances that have been called; their bodies are checked at the end.
  std::deque<Function *> waitingInstances;
  std::vector<Function *> definedFunctions;
  const Instantiation *instantiation = nullptr;
  unsigned numInstantiations = 0, depth = 0;
  DenseMap<const Record *, size_t> numOuterMembers;
  DenseMap<const Word *, TypePtr> builtinTypes;
  DenseMap<std::pair<const Word *, const ObjectClass *>,
           ArrayRef<const Builtin *>>
      builtins;
  /// Pointers and inline SPIR-V, by their template's arguments.
  std::map<std::vector<TemplateValue>, TypePtr> pointerTypes, inlineTypes;
  /// Few shaders have one, so the others need not look their types up twice.
  bool hasConstAliases = false;
  /// Set while errors are only counted.
  unsigned *quietErrors = nullptr;
};

/// One way to read a call.
struct Sema::Candidate {
  /// A function, or a template that gave none.
  Entity *entity = nullptr;
  const Builtin *builtin = nullptr;
  TypePtr result = nullptr;
  struct Parameter {
    TypePtr type;
    bool isOut;
  };
  SmallVector<Parameter, 4> parameters;
  /// Why it cannot be called; empty if it can.
  std::string fault;
  uint64_t cost = 0;
  /// Decides between equal costs; more is better.
  unsigned preference = 0;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_SEMA_SEMA_H
