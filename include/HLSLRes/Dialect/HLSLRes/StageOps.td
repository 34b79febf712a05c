// Entry points and what a stage exchanges with the pipeline.

#ifndef HLSLRES_DIALECT_HLSLRES_STAGEOPS_TD
#define HLSLRES_DIALECT_HLSLRES_STAGEOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

def HLSLRes_EntryPointOp : HLSLRes_Op<"entry_point", [
    HasParent<"::mlir::ModuleOp">,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Makes a function the entry point of a stage";
  let description = [{
    `inputs` and `outputs` list the signature in order, used or not.
    `wave_size` is one size, or minimum, maximum and preferred (0: none).
    `root_signature` holds the words of a serialized Direct3D root signature.
    `modes` holds `-denorm`, Direct3D's `-pack-optimized`,
    `[WaveOpsIncludeHelperLanes]`, and the `vk::` attributes of a pixel shader's tests, which Direct3D ignores.

    - (C1) The function has a body, no parameter and no result.
    - (C2) A compute, mesh or amplification stage has `threads`: three positive
      numbers.
    - (C3) `inputs` and `outputs` name stage variables, each once.
    - (C4) `wave_size` has one or three numbers.
    - (C5) `state` has only the fields of this stage, and a patch function has
      a body, no parameter and no result.
    - (C6) The stage has a signature at the `rate` of each variable that has one.
    - (C7) `modes` has at most one `denorm_`.

    ```mlir
    hlslres.entry_point compute @main threads [8, 8, 1]
    func.func @main() { return }
    ```
  }];
  let arguments = (ins HLSLRes_StageAttr:$stage, FlatSymbolRefAttr:$function,
                       OptionalAttr<DenseI32ArrayAttr>:$threads,
                       OptionalAttr<FlatSymbolRefArrayAttr>:$inputs,
                       OptionalAttr<FlatSymbolRefArrayAttr>:$outputs,
                       OptionalAttr<DenseI32ArrayAttr>:$wave_size,
                       OptionalAttr<DenseI32ArrayAttr>:$root_signature,
                       UnitAttr:$early_depth_stencil,
                       UnitAttr:$maximal_reconvergence,
                       OptionalAttr<HLSLRes_StageStateAttr>:$state,
                       OptionalAttr<HLSLRes_StageModesAttr>:$modes);
  let useCustomPropertiesEncoding = 1;
  let assemblyFormat = [{
    `` $stage $function
    (`threads` $threads^)? (`inputs` $inputs^)? (`outputs` $outputs^)?
    (`wave_size` $wave_size^)? (`root_signature` $root_signature^)?
    (`early_depth_stencil` $early_depth_stencil^)?
    (`maximal_reconvergence` $maximal_reconvergence^)? (`state` $state^)?
    (`modes` `` $modes^)? attr-dict
  }];
  let builders = [OpBuilder<(ins "Stage":$stage, "::llvm::StringRef":$function), [{
    build($_builder, $_state, stage, function, {}, {}, {}, {}, {}, false, false,
          {}, {});
  }]>];
  let extraClassDeclaration = [{
    /// With no field set if there is no `state`.
    StageStateAttr getStateOrEmpty() {
      return getState() ? *getState() : StageStateAttr::get(getContext());
    }
    /// Its own, then any patch function.
    ::llvm::SmallVector<::mlir::StringAttr, 2> getFunctionNames();
    bool has(StageModes mode) {
      return bitEnumContainsAny(getModes().value_or(StageModes::None), mode);
    }
    void addModes(StageModes more) {
      if (more != StageModes::None)
        setModes(getModes().value_or(StageModes::None) | more);
    }
  }];
  let hasVerifier = 1;
}

def HLSLRes_StageVariableOp : HLSLRes_Op<"stage_variable",
    [Symbol, HasParent<"::mlir::ModuleOp">]> {
  let summary = "An element of a stage's input or output signature";
  let description = [{
    The semantic and its index are HLSL's. Without `location`, Vulkan locations
    count up in signature order, and `SV_Target` takes its index. Integers are
    unsigned unless `signed`. `as` adds `bool`, `min16`, `unorm` or `snorm`.
    `SV_PointSize`, `SV_DrawIndex`, `SV_DeviceIndex` and `SV_HelperInvocation`
    stand for Vulkan's built-ins. With `rate`, there is a value for each `vertex`,
    `patch` or `primitive`; `stream` is a geometry shader's. `indices` gives each
    row its semantic index, where they do not count up. `blend_index` is 1 for
    the second source of Vulkan's blending.

    - (C1) The type is a scalar, a vector of 2 to 4, or an array of those.
    - (C2) A semantic that starts with `SV_` is a known one.
    - (C3) `indices` has a number for each row, and starts with the index.

    ```mlir
    hlslres.stage_variable @uv "TEXCOORD" 1 : vector<2xf32> interpolation centroid
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, StrAttr:$semantic_name,
                       I32Attr:$semantic_index, TypeAttr:$type,
                       OptionalAttr<I32Attr>:$location,
                       OptionalAttr<HLSLRes_InterpolationAttr>:$interpolation,
                       UnitAttr:$is_signed,
                       OptionalAttr<HLSLRes_ScalarFlagsAttr>:$scalar,
                       OptionalAttr<HLSLRes_RateAttr>:$rate,
                       OptionalAttr<ConfinedAttr<I32Attr,
                           [IntNonNegative, IntMaxValue<3>]>>:$stream,
                       OptionalAttr<DenseI32ArrayAttr>:$indices,
                       OptionalAttr<ConfinedAttr<I32Attr,
                           [IntNonNegative, IntMaxValue<1>]>>:$blend_index);
  let useCustomPropertiesEncoding = 1;
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name,
      "::llvm::StringRef":$semantic, "uint32_t":$index, "::mlir::Type":$type,
      CArg<"::mlir::IntegerAttr", "{}">:$location,
      CArg<"InterpolationAttr", "{}">:$interpolation,
      CArg<"bool", "false">:$isSigned), [{
    build($_builder, $_state, name, semantic, index, type, location,
          interpolation, isSigned, {}, {}, {}, {}, {});
  }]>];
  let assemblyFormat = [{
    $sym_name $semantic_name $semantic_index `:` $type
    (`location` $location^)? (`interpolation` `` $interpolation^)?
    (`signed` $is_signed^)? (`as` `` $scalar^)? (`rate` `` $rate^)?
    (`stream` $stream^)? (`indices` $indices^)? (`blend_index` $blend_index^)?
    attr-dict
  }];
  let extraClassDeclaration = [{
    Semantic getSemantic();
    /// `signed` and `as` together.
    ScalarFlags getScalarFlags();
    /// The array's size, or 1.
    uint32_t getNumRows();
    uint64_t getRowIndex(uint32_t row) {
      return getIndices() ? uint32_t((*getIndices())[row])
                          : uint64_t(getSemanticIndex()) + row;
    }
    /// The array's element, or the type itself.
    ::mlir::Type getRowType();
  }];
  let hasVerifier = 1;
}

def HLSLRes_InputLoadOp : HLSLRes_Op<"input.load",
    [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Reads a row of a stage input";
  let description = [{
    - (C1) There is a row exactly if the variable is an array, and the value has
      the row's type.
    - (C2) The variable's rate is not `vertex` or `primitive`.
  }];
  let arguments = (ins FlatSymbolRefAttr:$variable, Optional<I32>:$row);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = "$variable (`[` $row^ `]`)? attr-dict `:` type($result)";
}

def HLSLRes_OutputStoreOp : HLSLRes_Op<"output.store", [
    MemoryEffects<[MemWrite]>,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Writes a row of a stage output";
  let description = "As `hlslres.input.load`.";
  let arguments = (ins HLSLRes_Data:$value, FlatSymbolRefAttr:$variable,
                       Optional<I32>:$row);
  let assemblyFormat = [{
    $value `,` $variable (`[` $row^ `]`)? attr-dict `:` type($value)
  }];
}

def HLSLRes_EvaluateOp : HLSLRes_Op<"evaluate",
    [Pure, AllTypesMatch<["value", "result"]>]> {
  let summary = "`EvaluateAttribute...` and `GetAttributeAtVertex`";
  let description = [{
    Returns what the value would be at another point of the pixel or of its
    triangle. Each lane of the value must come from an input unchanged.
    `hlslres-resolve-evaluations` finds those, and reads them with
    `hlslres.input.evaluate` or `hlslres.input.load_at`.

    - (C1) `sample` and `vertex` take an `i32`, `offset` takes two of them, in
      sixteenths of a pixel, and `centroid` takes none.
  }];
  let arguments = (ins HLSLRes_EvaluationPointAttr:$point, HLSLRes_Data:$value,
                       Optional<HLSLRes_Words>:$at);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = [{
    `` $point (`(` $at^ `:` type($at) `)`)? $value attr-dict `:` type($result)
  }];
  let hasVerifier = 1;
}

def HLSLRes_InputEvaluateOp : HLSLRes_Op<"input.evaluate", [Pure,
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Interpolates a row of a pixel shader's input at another point";
  let description = [{
    As `hlslres.input.load` and `hlslres.evaluate`, for floats and without
    `vertex`.
  }];
  let arguments = (ins HLSLRes_EvaluationPointAttr:$point,
                       FlatSymbolRefAttr:$variable, Optional<I32>:$row,
                       Optional<HLSLRes_Words>:$at);
  let results = (outs HLSLRes_Floats:$result);
  let assemblyFormat = [{
    `` $point (`(` $at^ `:` type($at) `)`)? $variable (`[` $row^ `]`)? attr-dict
    `:` type($result)
  }];
  let hasVerifier = 1;
}

def HLSLRes_SystemValueOp : HLSLRes_Op<"system_value", [Pure,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "Returns a thread's place in the dispatch, its group or its wave, or the render target's samples";
  let description = [{
    `wave_index` numbers the waves of a group, from 0 to below `wave_count`, in
    no stated order.

    - (C1) An `..._id` is a `vector<3xi32>`; the others are `i32`.
  }];
  let arguments = (ins HLSLRes_SystemValueAttr:$kind);
  let results = (outs HLSLRes_Words:$result);
  let assemblyFormat = "`` $kind attr-dict `:` type($result)";
  let builders = [OpBuilder<(ins "SystemValue":$kind)>];
  let hasVerifier = 1;
}

def HLSLRes_TargetSamplePositionOp : HLSLRes_Op<"target_sample_position", [Pure]> {
  let summary = "Where a sample of the render target lies, from the pixel's centre";
  let description = "Only Direct3D has it.";
  let arguments = (ins I32:$sample);
  let results = (outs HLSLRes_Float2:$result);
  let assemblyFormat = "$sample attr-dict";
}

def HLSLRes_SpecConstantOp : HLSLRes_Op<"spec_constant",
    [Pure, AllTypesMatch<["default_value", "result"]>]> {
  let summary = "A scalar that Vulkan sets when it creates the pipeline";
  let description = [{
    For Direct3D it is its default value.

    - (C1) The default value is an integer or a float.
  }];
  let arguments = (ins I32Attr:$id, TypedAttrInterface:$default_value);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = "`id` $id attr-dict `default` $default_value";
  let hasVerifier = 1;
}

def HLSLRes_DiscardOp : HLSLRes_Op<"discard", [MemoryEffects<[MemWrite]>]> {
  let summary = "Drops the pixel if the condition holds";
  let description = [{
    The lane goes on as a helper: it takes part in derivatives and writes nothing.
  }];
  let arguments = (ins I1:$condition);
  let assemblyFormat = "$condition attr-dict";
}

def HLSLRes_IsHelperLaneOp
    : HLSLRes_Op<"is_helper_lane", [MemoryEffects<[MemRead]>]> {
  let summary = "`IsHelperLane`";
  let description = "It is false outside a pixel shader, and true after a discard.";
  let results = (outs I1:$result);
  let assemblyFormat = "attr-dict";
}

def HLSLRes_DerivativeOp : HLSLRes_Op<"derivative",
    [HLSLRes_Convergent, SameOperandsAndResultType, Elementwise, Scalarizable]> {
  let summary = "`ddx`, `ddy` and their coarse and fine forms";
  let arguments = HLSLRes_Unique<(ins HLSLRes_AxisAttr:$axis, HLSLRes_Floats:$value,
                       OptionalAttr<HLSLRes_DerivativePrecisionAttr>:$precision)>.arguments;
  let results = (outs HLSLRes_Floats:$result);
  let assemblyFormat = [{
    `` $axis `` custom<Precision>($precision) $value attr-dict `:` type($result)
  }];
}

#endif // HLSLRES_DIALECT_HLSLRES_STAGEOPS_TD
