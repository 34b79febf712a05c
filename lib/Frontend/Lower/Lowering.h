// Makes the hlslres module from the typed tree.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_LOWERING_H
#define HLSLRES_LIB_FRONTEND_LOWER_LOWERING_H

#include "Frontend/AST/Limits.h"
#include "HLSLRes/Analysis/Layout.h"
#include "MemoryTypes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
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
  TypeTable &types;
  const FrontEndOptions &options;
  void error(Position at, const Twine &text);
  RValue load(const Place &place);
  void store(const Place &place, RValue value);
  void copy(const Place &from, const Place &to);
  /// A place with what `place` holds now, which nothing else will write.
  Place preserve(const Place &place);
  Place getElement(Value handle, TypePtr object, Value coordinates,
                   Value level = {});
  Place getBytes(Value handle, TypePtr type, Value offset);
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
  };
  class Signature;

  // Module.cpp
  void notifyOperationInserted(Operation *, OpBuilder::InsertPoint) override {
    ++numOperations;
  }
  /// Counts one level, and reports a limit that has been passed.
  llvm::SaveAndRestore<unsigned> nest(Position at);
  void locate(Position at) { b.setLoc(source.getLocation(at)); }
  std::string claimName(StringRef wanted);
  /// Makes operations before the first function.
  OpBuilder getDeclarationBuilder();
  void startFunction(const Function &root, TypeRange parameters,
                     TypeRange results);
  void finishFunction(ValueRange results);
  void lowerExport(const Function &root);
  void refuseVulkanAttributes(const Entity &entity);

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
  Place makeVariable(TypePtr type);
  Place getVariable(const Variable &variable);
  Place getGlobal(const Variable &variable);
  GlobalOp makeGlobal(StringRef name, Position at, TypePtr type,
                      MemorySpace space, Attribute initialValue);
  Attribute getInitialValue(TypePtr type, ArrayRef<Constant> scalars);
  /// Makes `variable` stand for what `value` holds now.
  Place take(const Variable &variable, const Place &value);
  void declareLocal(const Variable &variable);
  void runOnce(const Variable &variable);
  void initializeStatics(const Function &root, bool isEntryPoint);

  // Places.cpp
  Place getField(Place place, const Variable &field);
  Place getPart(Place place, OpFoldResult index);
  Place selectCells(Place place, TypePtr type, ArrayRef<Lane> lanes);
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
  void lowerEntryPoint(const Function &root, Stage stage);
  void addRootSignature(const Function &root, EntryPointOp entry);

  // Signatures.cpp
  /// Both return the symbols of the stage variables.
  ArrayAttr loadInputs(const Function &root, Stage stage,
                       ArrayRef<Place> parameters);
  ArrayAttr storeOutputs(const Function &root, Stage stage, const Place &result,
                         ArrayRef<Place> parameters);

  Source &source;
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
  /// Of the function that is made next.
  StringRef rootName;
  Layout rawLayout{LayoutRules::Natural};

  /// No function calls itself, so a variable has one place at a time.
  DenseMap<const Variable *, Place> places;
  DenseMap<const Variable *, GlobalOp> globals, onceFlags;
  DenseMap<const Variable *, ResourceTree *> resourceTrees;
  std::deque<ResourceTree> treeStorage;
  DenseMap<Type, ResourceOp> heapViews;
  /// Formats that do not fit their image, which is an error once it is used.
  DenseMap<Operation *, const SourceAttribute *> unfitFormats;
  uint64_t numResources = 0;
  /// The last operation of each wave intrinsic so far.
  std::vector<Operation *> waves;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_LOWERING_H
