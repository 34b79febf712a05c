// What the handles and references in selects and block arguments stand for.

#ifndef HLSLRES_LIB_TRANSFORMS_RESOLVE_CHOICES_H
#define HLSLRES_LIB_TRANSFORMS_RESOLVE_CHOICES_H

#include "Transforms/PassDetail.h"

namespace mlir::hlslres {

/// A choice is a handle or reference that a select or a block argument gives.
/// Its origins are the resources or variables that can reach it.
class Choices {
public:
  explicit Choices(FunctionOpInterface function);

  static bool isChoice(Value value);

  /// The numbers of a choice's origins, in order. Empty if one is not known, or
  /// if the choice is never given a value.
  ArrayRef<unsigned> getOrigins(Value choice) const;

  /// An i32 that holds the number of the origin that `choice` has.
  Value getSelector(Value choice);

  /// Makes the handle or reference that `choice` is if it has this origin. If
  /// `isOrigin` is given, the result is safe to read where that is false.
  Value create(OpBuilder &builder, Location loc, Value choice, unsigned origin,
               Value isOrigin = {});

private:
  struct Facts {
    SmallVector<unsigned, 2> origins;
    bool hasUnknownOrigin = false;
    bool isNonUniform = false;

    /// Returns whether that changed anything.
    bool merge(const Facts &other);
  };
  struct Origin {
    Operation *example;
    /// The index that all its handles have, if that is one constant.
    std::optional<int64_t> onlyIndex;
  };

  Facts describeSource(Value source);
  void markVaryingChoices();

  /// Builds an i32 that flows as `choice` does. `getSource` gives its value for
  /// a handle, or null to look further back.
  Value mirror(Value choice, DenseMap<Value, Value> &mirrors,
               function_ref<Value(Value)> getSource);
  Value getWord(uint32_t value);

  FunctionOpInterface function;
  DenseMap<Value, Facts> facts;
  SmallVector<Origin> origins;
  DenseMap<const void *, unsigned> originNumbers;
  DenseMap<Value, Value> selectors, indices;
  DenseMap<uint64_t, Value> words;
};

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_TRANSFORMS_RESOLVE_CHOICES_H
