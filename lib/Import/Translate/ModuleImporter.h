// Translates a prepared llvm::Module: its symbols here, its code in
// FunctionImporter.

#ifndef HLSLRES_LIB_IMPORT_TRANSLATE_MODULEIMPORTER_H
#define HLSLRES_LIB_IMPORT_TRANSLATE_MODULEIMPORTER_H

#include "HLSLRes/Dialect/HLSLRes/Ops.h"
#include "Import/Memory/Shapes.h"
#include "Import/Repair/Signatures.h"
#include "Import/Steps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::hlslres::importer {

/// The input, and all that preparing it has found out.
struct Program {
  ir::Input input;
  SmallVector<llvm::Function *> functions;
  ir::Declarations declarations;
  ir::StageElements stageElements;
  /// Whether the entry points had `optnone`.
  bool isOptNone = false;
};

/// Emits `error` at its own place if it has one, else at `fallback`.
LogicalResult report(llvm::Error error, Location fallback);

/// A handle's type, and the shape of its element if it has one.
struct HandleInfo {
  ResourceType type;
  const Shape *element = nullptr;
};

/// What an LLVM global stands for.
struct GlobalInfo {
  /// A GlobalOp, a StageVariableOp, or the ResourceOp of a constant buffer.
  Operation *symbol = nullptr;
  const Shape *shape = nullptr;
  /// The member of the constant buffer, unless it is the whole struct.
  std::optional<unsigned> member = {};
  std::optional<SystemValue> systemValue = {};
};

/// A scalar, a vector or a handle within a value; aggregates are split into
/// these.
struct Leaf {
  llvm::Type *type;
  int64_t offset;
  /// With every array index 0.
  uint64_t firstOffset;
};

class ModuleImporter {
public:
  ModuleImporter(const Program &program, ModuleOp output);

  LogicalResult run();

  /// A position that is unknown gives `fallback`.
  Location getLocation(ir::SourcePosition position, Location fallback);

  FailureOr<SmallVector<Leaf, 1>> getLeaves(llvm::Type *type,
                                            Location location);
  /// The types that stand for a value, or for a function's result.
  LogicalResult convertTypes(const llvm::Value *holder, llvm::Type *type,
                             Location location, SmallVectorImpl<Type> &types);
  FailureOr<const Shape *> getVariableShape(llvm::Value *root,
                                            Location location);
  FailureOr<HandleInfo> getHandleInfo(const llvm::Value *handle,
                                      Location location);

  FailureOr<GlobalInfo> getGlobal(llvm::GlobalVariable *global,
                                  Location location);
  FailureOr<func::FuncOp> getFunction(llvm::Function *function,
                                      Location location);
  ResourceOp getResource(const llvm::CallInst &handleCall) const {
    return resources.lookup(declarations.lookup(handleCall));
  }

  const llvm::DataLayout &layout;
  /// Set once anything needs 16 bits exactly: not just minimum precision.
  bool uses16BitTypes = false;

private:
  std::string claimName(StringRef wanted);
  FailureOr<GlobalInfo> importVariable(llvm::GlobalVariable &global,
                                       Location location);
  FailureOr<Attribute> convertInitializer(llvm::Constant *whole, int64_t offset,
                                          const Shape &shape,
                                          Location location);
  LogicalResult importProfile();

  // Resources.cpp
  llvm::Expected<HandleInfo> convertHandle(const ir::HandleClass &handle,
                                           const ir::Declaration *declaration);
  llvm::Expected<HandleInfo> convertImage(const ir::HandleClass &handle,
                                          ResourceFlags flags);
  LogicalResult importResource(const ir::Declaration &declaration);

  // EntryPoints.cpp
  LogicalResult importEntryPoint(llvm::Function &function);
  FailureOr<StageVariableOp> importStageVariable(llvm::GlobalVariable &global,
                                                 Location location);
  LogicalResult importSignature(llvm::Function &function, EntryPointOp entry);
  LogicalResult importRootSignature(llvm::Function &function,
                                    EntryPointOp entry);

  llvm::Module &input;
  ArrayRef<llvm::Function *> functions;
  const ir::Declarations &declarations;
  const ir::StageElements &stageElements;
  bool isOptNone;
  ModuleOp output;
  MLIRContext *context;
  /// Inserts before the first function.
  OpBuilder builder;
  Shapes shapes;
  ir::HandleClasses handleClasses;

  llvm::StringMap<unsigned> names;
  StringAttr lastFile;
  DenseMap<const ir::HandleClass *, HandleInfo> handleInfos;
  DenseMap<const ir::Declaration *, ResourceOp> resources;
  DenseMap<const llvm::GlobalVariable *, GlobalInfo> globals;
  DenseMap<const llvm::Function *, func::FuncOp> importedFunctions;
};

} // namespace mlir::hlslres::importer

#endif // HLSLRES_LIB_IMPORT_TRANSLATE_MODULEIMPORTER_H
