// Passes and calls that choose and check binding numbers.

#ifndef HLSLRES_BINDINGS_PASSES_H
#define HLSLRES_BINDINGS_PASSES_H

#include "HLSLRes/Analysis/Layout.h"
#include "HLSLRes/Bindings/Options.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::hlslres {

struct BindingLock;
class EntryPointOp;
class RootSignature;

#define GEN_PASS_DECL
#include "HLSLRes/Bindings/Passes.h.inc"

/// As the pass with textual flags.
std::unique_ptr<Pass> createResolveImplicitBindingsPass(BindingModel model,
                                                        BindingOptions options);

/// The modules that are compiled for each API. They may belong to different
/// contexts.
struct LinkedModules {
  SmallVector<ModuleOp> d3d12, vulkan;

  SmallVector<ModuleOp> &get(BindingModel model) {
    return model == BindingModel::D3D12 ? d3d12 : vulkan;
  }
};

/// Gives the resources of all `modules` one assignment, which resolving
/// implicit bindings then keeps. A `lock` is obeyed, and extended on
/// success.
LogicalResult linkBindings(const LinkedModules &modules,
                           const BindingOptions &options,
                           BindingLock *lock = nullptr);

/// Gives `signature` to the module's entry points that have none.
void embedRootSignature(ModuleOp module, const RootSignature &signature);

/// Reports the used resources of the entry point's module that `signature` does
/// not serve.
LogicalResult checkRootSignature(EntryPointOp entryPoint,
                                 const RootSignature &signature);

/// Turns `handle_from_implicit_binding` into `handle_from_binding` where the
/// declaration has a binding. `symbols` must outlive the patterns.
void populateResolveImplicitBindingsPatterns(RewritePatternSet &patterns,
                                             const SymbolTable &symbols);

void registerBindingsPatternSets(DialectRegistry &registry);

#define GEN_PASS_REGISTRATION
#include "HLSLRes/Bindings/Passes.h.inc"

} // namespace mlir::hlslres

#endif // HLSLRES_BINDINGS_PASSES_H
