// Patterns that lower hlslres and its companions to the llvm and dxil dialects.

#ifndef HLSLRES_CONVERSION_HLSLRESTODXIL_HLSLRESTODXIL_H
#define HLSLRES_CONVERSION_HLSLRESTODXIL_HLSLRESTODXIL_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::hlslres {

namespace to_dxil {
class ModuleInfo;
} // namespace to_dxil

/// Turns a handle into `dx.types.Handle`, a reference into a pointer and a
/// vector into its lanes. It also holds what the patterns must know of the
/// whole module, so it serves one conversion of one module.
class DXILTypeConverter : public TypeConverter {
public:
  /// Returns null, after an error, if DXIL cannot declare the module's
  /// resources or entry point.
  static std::unique_ptr<DXILTypeConverter> create(ModuleOp module);
  ~DXILTypeConverter() override;

  /// For the library's own patterns.
  to_dxil::ModuleInfo &getModuleInfo() const { return *info; }

private:
  explicit DXILTypeConverter(std::unique_ptr<to_dxil::ModuleInfo> info);

  std::unique_ptr<to_dxil::ModuleInfo> info;
};

/// Adds the patterns for `hlslres`, `func`, `cf`, `ub`, `vector`, and the
/// scalar operations of `arith` and `math` that DXIL has. They make only `llvm`
/// and `dxil` operations.
void populateHLSLResToDXILPatterns(const DXILTypeConverter &converter,
                                   RewritePatternSet &patterns);

/// Applies the patterns without rollback, and reports the first operation of
/// those dialects, or of `scf`, that is left.
LogicalResult applyDXILConversion(ModuleOp module,
                                  const DXILTypeConverter &converter,
                                  const FrozenRewritePatternSet &patterns);

} // namespace mlir::hlslres

#endif // HLSLRES_CONVERSION_HLSLRESTODXIL_HLSLRESTODXIL_H
