// Checks that the outputs of one linked stage fit the inputs of the next.

#ifndef HLSLRES_LIB_DRIVER_BATCH_STAGELINKS_H
#define HLSLRES_LIB_DRIVER_BATCH_STAGELINKS_H

#include "HLSLRes/Bindings/Options.h"
#include "HLSLRes/Dialect/HLSLRes/Ops.h"

namespace mlir::hlslres {

/// What a shader exchanges with its neighbours on one target. Linked modules
/// lie in several contexts, so nothing here is compared by its identity.
struct StageInterface {
  struct Row {
    Location source;
    /// In capitals, with its index.
    std::string semantic;
    std::string scalar;
    unsigned lanes;
    bool isOfPatch, isOfPrimitive;
    /// Whether an input must have an output before it.
    bool isNeeded;
    /// A location or a register, such as "location 3"; empty for a built-in.
    std::string place;
  };

  /// Nothing unless the module is one shader of a graphics pipeline.
  static std::optional<StageInterface> read(ModuleOp module,
                                            BindingModel model);
  /// Takes the registers from the same module, once it is DXIL.
  void addRegisters(ModuleOp lowered);

  Location source;
  std::string name;
  BindingModel model;
  Stage stage;
  StageStateAttr state;
  std::vector<Row> inputs, outputs;
};

/// If no stage has two shaders they are one pipeline, and a misfit is an error.
/// Otherwise a shader that fits none before it gets a warning.
LogicalResult checkStageLinks(ArrayRef<const StageInterface *> shaders);

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_BATCH_STAGELINKS_H
