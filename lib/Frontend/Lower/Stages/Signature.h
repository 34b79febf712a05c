// Turns the parameters and the result of an entry point into stage variables.

#ifndef HLSLRES_LIB_FRONTEND_LOWER_STAGES_SIGNATURE_H
#define HLSLRES_LIB_FRONTEND_LOWER_STAGES_SIGNATURE_H

#include "Frontend/Lower/Lowering.h"

namespace mlir::hlslres::frontend {

/// Declares inputs or outputs. Unless they belong to a view, it loads or stores
/// them at once.
class Lowering::Signature {
public:
  /// `elements` gains the new ones.
  Signature(Lowering &lowering, bool isInput,
            SmallVectorImpl<StageVariableOp> &elements)
      : lowering(lowering), b(lowering.b), options(lowering.options),
        stage(*lowering.root->stage), isInput(isInput), elements(elements),
        numShared(elements.size()) {}

  void add(const Variable &variable, const Place &place,
           std::optional<Rate> rate = {});
  /// The variable is the view's array, patch or stream.
  void add(const Variable &variable, StageView &view,
           std::optional<Rate> rate = {});
  void addClipPlanes(const SourceAttribute &written);

private:
  /// A place, and the semantic index of its first row.
  struct Leaf {
    Place place;
    uint32_t index;
  };
  /// What a member takes over from the struct or the parameter around it.
  struct Outer {
    Specifiers specifiers = Specifiers::None;
    /// The outermost variable that has a semantic.
    const Variable *named = nullptr;
    uint32_t *nextLocation = nullptr;
    SmallVector<Attribute, 0> decorations = {};
  };

  bool isByColumns(TypePtr type) const;
  uint32_t countRows(TypePtr type) const;
  void add(const Variable &variable, ArrayRef<Leaf> same, Outer outer);
  bool addInlineBuiltIn(const Variable &variable, ArrayRef<Leaf> same,
                        Outer &outer);
  void addElement(const Variable &variable, ArrayRef<Leaf> leaves,
                  const Outer &outer);
  StageVariableOp findShared(StringRef name, uint32_t index, Type type);
  StageVariableOp declare(StringRef name, uint32_t index, Type type);
  void describe(StageVariableOp element, const Variable &variable, TypePtr type,
                const Outer &outer);
  Value loadRow(StageVariableOp element, Value row);
  void storeRow(StageVariableOp element, Value row, Value value);
  void exchange(StageVariableOp element, TypePtr type, ArrayRef<Leaf> leaves);
  void addToView(StageVariableOp element, TypePtr type, ArrayRef<Leaf> leaves);

  Lowering &lowering;
  ValueBuilder &b;
  const FrontEndOptions &options;
  Stage stage;
  bool isInput;
  SmallVectorImpl<StageVariableOp> &elements;
  /// A patch function names again what its hull shader has declared.
  size_t numShared;
  /// Of the variable that is being added.
  std::optional<Rate> rate;
  StageView *view = nullptr;
  /// What has been stored to `SV_Position`.
  Value position;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LOWER_STAGES_SIGNATURE_H
