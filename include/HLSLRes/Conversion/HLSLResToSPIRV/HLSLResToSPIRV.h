// The patterns that lower hlslres to the spirv dialect.

#ifndef HLSLRES_CONVERSION_HLSLRESTOSPIRV_HLSLRESTOSPIRV_H
#define HLSLRES_CONVERSION_HLSLRESTOSPIRV_HLSLRESTOSPIRV_H

#include "HLSLRes/Conversion/HLSLResToSPIRV/Passes.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

namespace mlir::hlslres {
namespace spirv_lowering {
class ModuleState;
} // namespace spirv_lowering

/// Converts the types of one module, once. Upstream's `...ToSPIRV` patterns
/// take it too. A reference becomes a pointer to its variable, and a handle a
/// pointer to its image, sampler or block. The block of a structured or raw
/// buffer has one member, a runtime array.
class HLSLResToSPIRVTypeConverter : public SPIRVTypeConverter {
public:
  explicit HLSLResToSPIRVTypeConverter(
      ModuleOp module, const ConvertHLSLResToSPIRVPassOptions &options = {});
  ~HLSLResToSPIRVTypeConverter() override;

  /// For the patterns below only.
  spirv_lowering::ModuleState &getState() const { return *state; }

private:
  std::unique_ptr<spirv_lowering::ModuleState> state;
};

/// Adds a pattern for every hlslres operation that the shared passes leave.
void populateHLSLResToSPIRVPatterns(
    const HLSLResToSPIRVTypeConverter &typeConverter,
    RewritePatternSet &patterns);

/// Adds patterns for `func`, `cf`, `arith`, `math`, `vector` and `ub` that keep
/// HLSL's meaning and are shorter than upstream's. They win over those.
void populateStockOpsToSPIRVPatterns(
    const HLSLResToSPIRVTypeConverter &typeConverter,
    RewritePatternSet &patterns);

/// Applies `patterns` and moves the result into a `spirv.module`. An operation
/// that is left over is an error.
LogicalResult
convertToSPIRVModule(ModuleOp module,
                     const HLSLResToSPIRVTypeConverter &typeConverter,
                     RewritePatternSet patterns);

/// Adds the patterns of `hlslres-spirv-simplify`.
void populateSPIRVSimplificationPatterns(RewritePatternSet &patterns);

} // namespace mlir::hlslres

#endif // HLSLRES_CONVERSION_HLSLRESTOSPIRV_HLSLRESTOSPIRV_H
