// Makes the hlslres module from the typed tree.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_LOWERING_H
#define HLSLRES_LIB_FRONTEND_LOWER_LOWERING_H

#include "Frontend/AST/LanguageRules.h"
#include "Frontend/AST/Limits.h"
#include "Frontend/Lower/Resources/Declarations.h"
#include "Frontend/Lower/Resources/ResourceOrder.h"
#include "Frontend/Lower/Stages/StageView.h"
#include "HLSLRes/Analysis/Layout.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

#include <deque>

namespace mlir::hlslres::frontend {

/// Each root becomes one function, and a call becomes the callee's body. So a
/// parameter can stand for a part of a buffer or an array of resources, which
/// no function of hlslres can take, and one that is never written needs no
/// variable.
///
/// After an error it goes on with values of the right types, but skips all
/// statements.
class Lowering : private OpBuilder::Listener {
public:
  Lowering(Source &source, TypeTable &types, const FrontEndOptions &options,
           MLIRContext *context);

  OwningOpRef<ModuleOp> run(const Program &program);

  // What the builtins use.
  ValueBuilder b;
  MemoryTypes memory;
  ResourceDeclarations declarations{memory};
  TypeTable &types;
  const FrontEndOptions &options;
  LanguageRules rules{options.languageVersion, options.isBackwardCompatible};
  Source &source;
  /// The one that is being lowered.
  const Root *root = nullptr;
  void error(Position at, const Twine &text);
  RValue load(const Place &place);
  void store(const Place &place, RValue value);
  void copy(const Place &from, const Place &to);
  /// A place with what `place` holds now, which nothing else will write.
  Place preserve(const Place &place);
  Place getElement(Value handle, TypePtr object, Value coordinates,
                   Value level = {});
  Place getBytes(Value handle, TypePtr type, Value offset);
  /// What lies at a buffer's device address. An alignment of 0 is the scalars'.
  Place getAddressed(Value address, TypePtr type, uint32_t alignment);
  /// Of an array or a struct.
  Place getPart(Place place, OpFoldResult index);
  /// Of a scalar, a vector or a matrix.
  Place selectCells(Place place, TypePtr type, ArrayRef<Lane> lanes);
  /// Calls `use` with a whole local variable that holds the struct.
  void passWhole(const Place &place, bool isWritten,
                 function_ref<void(Value)> use);
  /// Gives the module the qualifiers of a payload, if it has any.
  void declarePayload(TypePtr type);
  /// Returns from the root, with no result.
  void leaveFunction();
  /// The view behind a patch or a stream; null after an error.
  const StageView *findView(Value object, TypePtr type);
  void emitVertex(const StageView &stream, const Place &vertex);
  /// The path to one scalar of a place in memory.
  SmallVector<OpFoldResult, 4> getCellPath(const Place &place,
                                           Place::Cell cell);

private:
  /// Where `break`, `continue` and `return` lead.
  struct Frame {
    const Function *function = nullptr;
    Block *breakTarget = nullptr, *continueTarget = nullptr,
          *returnTarget = nullptr;
    Place result;
    /// Counts the expansions of functions, in the order in which they start.
    uint32_t number = 0;
    /// Set where calls are tracked: the call, and the function's declaration.
    LocationAttr caller = {}, declaration = {};
    /// Where this expansion's own start in `locals`.
    size_t firstLocal = 0;
  };
  /// The elements of an entry point's signatures.
  struct Interface {
    SmallVector<StageVariableOp> inputs, outputs;
  };
  class Signature;
  class ViewAccess;

  // Module.cpp
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    ++numOperations;
    if (options.tracksLocals && !isDescribing)
      noteWrites(op);
  }
  /// Counts one level, and reports a limit that has been passed.
  llvm::SaveAndRestore<unsigned> nest(Position at);
  void locate(Position at);
  std::string claimName(StringRef wanted);
  /// Makes operations before the first function.
  OpBuilder getDeclarationBuilder();
  void startFunction(StringRef name, Position at, FunctionType type);
  void finishFunction(ValueRange results);

  // DebugValues.cpp
  /// The sizes of `locals` and `writes` before a statement.
  struct DebugMark {
    size_t locals, writes;
  };
  DebugMark markForDebugger() const { return {locals.size(), writes.size()}; }
  void noteWrites(Operation *op);
  /// Of an aggregate, only what lies along the steps `wanted`.
  void describePart(LocalAttr local, const Place &place,
                    SmallVectorImpl<int32_t> &path, ArrayRef<int32_t> wanted);
  /// `argument` counts parameters from 1.
  void trackLocal(const Variable &variable, uint32_t argument = 0);
  void describeWrites(Position at, DebugMark since);

  // Libraries.cpp
  /// How a parameter or the result crosses from one library to another. As in
  /// DXC, what is an aggregate or is written goes by reference.
  struct Passing {
    const Variable *variable;
    bool isResult, isWritten;
    /// Null if the values themselves are passed.
    RefType reference;
    SmallVector<Type, 4> types;

    /// A matrix goes by rows.
    Place getPlace(Value root) const {
      TypePtr type = variable->type;
      return {Place::Memory,
              type,
              {},
              root,
              {},
              type->is(SourceType::Matrix) ? Flavor::RowBuffer
                                           : Flavor::Variable};
    }
  };
  SmallVector<Passing> getPassing(const Function &linked);
  FunctionType getLinkedType(ArrayRef<Passing> passing);
  void describeLinked(func::FuncOp op, const Function &linked, StringRef name,
                      ArrayRef<Passing> passing);
  void lowerExport(StringRef name);
  Place callExternal(const Function &callee);
  void addSubobjects();

  // InlineDeclarations.cpp
  /// Those of SPIR-V that mean something to the front end.
  enum class InlineDecoration {
    RelaxedPrecision = 0,
    BuiltIn = 11,
    Flat = 14,
    Location = 30,
  };
  /// Asks for what the entity's attributes name. Without a list to go to,
  /// decorations are an error on a buffer's member, and elsewhere vanish with
  /// the local or the function that has them.
  void applyVulkanAttributes(const Entity &entity,
                             SmallVectorImpl<Attribute> *decorations = nullptr);
  void addDecorations(const Entity &entity,
                      SmallVectorImpl<Attribute> &decorations);
  static std::optional<MemorySpace> findWrittenSpace(const Entity &entity);
  /// Makes `global` if it is null.
  Place declareInlineVariable(GlobalOp &global, const Variable &named,
                              MemorySpace space,
                              SmallVector<Attribute> decorations);
  /// Nothing unless an attribute says where the variable is.
  std::optional<Place> getInlineVariable(const Variable &variable);

  // Instructions.cpp
  class Instruction;
  bool requireLiteral(const Expr &argument);
  Value getPointer(Place place);
  Place lowerInstruction(const Expr &call, const SourceAttribute &written);
  Place measureMatrix(const Function &instance);
  Place defineInlineType(const Expr &call, const SourceAttribute &written);

  // Resources.cpp
  struct ResourceWalk;
  void declareResources(const Program &program);
  void declareResources(ResourceTree &tree, TypePtr type,
                        const std::string &name, ResourceWalk &walk);
  ResourceOp declareResource(TypePtr type, const std::string &name,
                             uint64_t count, ResourceWalk &walk);
  bool isPushConstant(const Variable &variable) const;
  Value makeHandle(ResourceOp declaration, Value index);
  RValue loadResource(const Place &place);
  RValue lowerHeapElement(const Expr &expr);
  /// The same handles with the types that a variable holds.
  RValue generalize(RValue value);
  Place getUniform(const Variable &variable);

  // Variables.cpp
  Value makeLocal(Type stored);
  Place makeVariable(TypePtr type);
  Place getVariable(const Variable &variable);
  Place getGlobal(const Variable &variable);
  GlobalOp makeGlobal(StringRef name, Position at, TypePtr type,
                      MemorySpace space, Attribute initialValue);
  Attribute getInitialValue(TypePtr type, ArrayRef<Constant> scalars);
  /// Makes `variable` stand for what `value` holds now.
  Place take(const Variable &variable, const Place &value);
  void createQueries(const Place &place);
  void declareLocal(const Variable &variable);
  void runOnce(const Variable &variable);
  void initializeStatics(const Function &start, bool isEntryPoint);

  // Places.cpp
  Place getField(Place place, const Variable &field);
  /// The word that holds a bit field. Any other place stays as it is.
  Place getWord(Place place);
  Place selectRow(Place place, TypePtr type, OpFoldResult index);
  OpFoldResult chooseIndex(ArrayRef<OpFoldResult> choices, OpFoldResult index);
  Place moveBytes(Place place, OpFoldResult index);
  OpFoldResult asIndex(Value index, uint64_t count);

  // Accesses.cpp
  Value read(const Place &place, ArrayRef<OpFoldResult> path, Type type);
  void write(const Place &place, ArrayRef<OpFoldResult> path, Value value);
  SmallVector<OpFoldResult, 4> getPartPath(const Place &place, unsigned part);
  Value pick(const RValue &whole, Place::Cell cell);
  RValue loadWhole(const Place &place, TypePtr type);
  void storeWhole(const Place &place, RValue value);
  RValue loadCells(const Place &place);
  void storeCells(const Place &place, RValue value);
  Value getReference(const Place &place);
  bool copyAtOnce(const Place &from, const Place &to);

  // Aggregates.cpp
  void forEachPart(TypePtr type, function_ref<void(OpFoldResult)> visit);
  class Scalars;
  Place flatten(const Expr &expr, const Place *target);
  void copyScalars(const Place &from, const Place &to);
  void fill(const Place &target, const RValue &scalar);
  /// `target` is new, so the expression cannot read it.
  void initialize(const Place &target, const Expr &value);

  // Expressions.cpp
  Place lowerPlace(const Expr &expr);
  RValue lowerValue(const Expr &expr);
  /// Its value, which what comes later cannot change.
  Place lowerOperand(const Expr &expr, bool mayChange);
  Place lowerPart(const Expr &expr);
  Place lowerResourcePart(const Expr &expr);
  RValue lowerOperator(const Expr &expr);
  Place lowerBranch(const Expr &expr);
  Place lowerAssignment(const Expr &expr);
  Place lowerUpdate(const Expr &expr);
  SmallVector<Type, 4> getValueTypes(TypePtr type);
  RValue makePoison(TypePtr type);

  // Calls.cpp
  Place lowerCall(const Expr &expr);
  Place expand(const Function &callee);
  void copyConverting(const Place &from, const Place &to);
  Place lowerBuiltinCall(const Expr &expr);

  // Statements.cpp
  bool isReachable();
  Block *makeBlock() { return new Block; }
  void enterBlock(Block *block);
  /// Both do nothing where no control comes.
  Operation *jump(Block *target, ValueRange arguments = {});
  Operation *branch(Value condition, Block *ifTrue, Block *ifFalse);
  void lowerStatement(const Stmt &statement);
  void lowerIf(const Stmt &statement);
  void lowerLoop(const Stmt &loop);
  void lowerSwitch(const Stmt &choice);
  void lowerReturn(const Stmt &statement);
  void keepWavesInLoop(Block *header, Block *before, size_t firstWave);

  // EntryPoints.cpp
  void lowerEntryPoint(StringRef name);
  void lowerStageFunction(const Function &own, StringRef name,
                          Interface &interface);
  Place takeInput(const Variable &parameter, Interface &interface,
                  Signature &inputs);
  Place takeOutput(const Variable &parameter, Signature &outputs);
  Place getIncoming(const Variable &parameter);
  StageStateAttr getStageState(FlatSymbolRefAttr patchFunction);
  void addRootSignature(EntryPointOp entry);

  // StageView.cpp
  /// `vertex` and `row` are null where the element has none.
  Value loadInput(StageVariableOp element, Value vertex, Value row);
  void storeOutput(StageVariableOp element, Value vertex, Value row,
                   Value value, std::optional<unsigned> lane = {});
  StageView &makeView(StageView::Kind kind, TypePtr type, bool isArrayed);
  /// The patch or the stream that stands for the newest view.
  Place getViewObject(TypePtr type);
  Value readView(const StageView &view, ArrayRef<OpFoldResult> path, Type type);
  void writeView(const StageView &view, ArrayRef<OpFoldResult> path,
                 Value value);

  const Program *program = nullptr;
  ModuleOp module;
  func::FuncOp firstFunction, function;
  Frame frame;
  bool hasFailed = false;
  unsigned depth = 0;
  uint64_t numOperations = 0;
  /// Of the expression that is being lowered, for errors in what it uses.
  Position position = 0;
  llvm::StringMap<unsigned> names;
  bool isInPatchFunction = false;
  Layout rawLayout{LayoutRules::Natural};

  /// No function calls itself, so a variable has one place at a time.
  DenseMap<const Variable *, Place> places;
  DenseMap<const Variable *, GlobalOp> globals;
  /// Each entry point has its own, and all exports have one more set.
  struct Statics {
    DenseMap<const Variable *, GlobalOp> written, onceFlags;
  } statics;
  /// Of the function that is being made, by their variables.
  llvm::MapVector<Value, StageView *> views;
  std::deque<StageView> viewStorage;
  DenseMap<const Function *, func::FuncOp> externals;
  DenseSet<const Record *> payloads;
  llvm::StringSet<> linkNames;
  DenseMap<const Variable *, ResourceTree *> resourceTrees;
  std::deque<ResourceTree> treeStorage;
  DenseMap<Type, ResourceOp> heapViews;
  /// Formats that do not fit their image, which is an error once it is used.
  DenseMap<Operation *, const SourceAttribute *> unfitFormats;
  uint64_t numResources = 0;
  ResourceOrder resourceOrder;
  uint32_t numFrames = 0;
  /// Whether the argument that is being lowered holds resources.
  bool isPassingResources = false;
  /// The last operation of each wave intrinsic so far.
  std::vector<Operation *> waves;
  /// Where locals are tracked: those that may still change, and each variable
  /// that was written, with the constant steps to the part.
  std::vector<std::pair<LocalAttr, Place>> locals;
  std::vector<std::pair<Value, SmallVector<int32_t, 4>>> writes;
  bool isDescribing = false;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_LOWERING_H
