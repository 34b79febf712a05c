// Attributes of the hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_ATTRIBUTES_TD
#define HLSLRES_DIALECT_HLSLRES_ATTRIBUTES_TD

include "HLSLRes/Dialect/HLSLRes/Dialect.td"
include "HLSLRes/Dialect/HLSLRes/Enums.td"
include "mlir/IR/AttrTypeBase.td"

class HLSLRes_Attr<string name, string attrMnemonic>
    : AttrDef<HLSLRes_Dialect, name> {
  let mnemonic = attrMnemonic;
}

def HLSLRes_BindingAttr : HLSLRes_Attr<"Binding", "binding"> {
  let summary = "A register and space, or a binding and descriptor set";
  let description = [{
    Either part may be left out, as in HLSL: `#hlslres.binding<3, space 1>`,
    `#hlslres.binding<3>`, `#hlslres.binding<space 1>`. A binding that has been
    assigned has both.
  }];
  let parameters = (ins "std::optional<uint32_t>":$number,
                        "std::optional<uint32_t>":$space);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

class HLSLRes_Version<string default>
    : DefaultValuedParameter<"::llvm::VersionTuple",
                             "::llvm::VersionTuple(" # default # ")"> {
  let printer = [{ $_printer << '"' << $_self.getAsString() << '"' }];
}

def HLSLRes_ProfileAttr : HLSLRes_Attr<"Profile", "profile"> {
  let summary = "The versions and options that a module is compiled for";
  let description = [{
    The value of the module attribute `hlslres.profile`. What is left out is
    shader model 6.5, validator 1.8, Vulkan 1.0 and no flag.

    `d3d12_bindings_only` and `vulkan_bindings_only` mark a module whose source
    may have had other explicit bindings for the other API. A `library` keeps
    all its entry points and public functions. `vulkan = "1.1.4"` is Vulkan 1.1
    with SPIR-V 1.4.

    ```mlir
    module attributes {hlslres.profile =
        #hlslres.profile<shader_model = "6.7", flags = res_may_alias>} {}
    ```
  }];
  let parameters = (ins
    HLSLRes_Version<"6, 5">:$shader_model,
    HLSLRes_Version<"1, 8">:$validator,
    HLSLRes_Version<"1, 0">:$vulkan,
    DefaultValuedParameter<"ProfileFlags", "ProfileFlags::None">:$flags);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// The profile of the nearest module around `op`, else the default one.
    static ProfileAttr lookup(::mlir::Operation *op);
    bool has(ProfileFlags flag) const {
      return bitEnumContainsAny(getFlags(), flag);
    }
  }];
}

def HLSLRes_TargetAttr : HLSLRes_Attr<"Target", "target"> {
  let summary = "What `gpu-module-to-binary` compiles a `gpu.module` for";
  let description = [{
    The API, and then any flags of `hlslres-compile`:
    `#hlslres.target<vulkan>`, `#hlslres.target<d3d12, "-T cs_6_6">`.
  }];
  let parameters = (ins "GraphicsAPI":$api,
                        OptionalParameter<"::mlir::StringAttr">:$flags);
  let assemblyFormat = "`<` $api (`,` $flags^)? `>`";
}

def HLSLRes_ZeroAttr : HLSLRes_Attr<"Zero", "zero"> {
  let summary = "An initial value whose every scalar is zero";
}

def HLSLRes_LoopHintAttr : HLSLRes_Attr<"LoopHint", "loop_hint"> {
  let summary = "`[loop]`, `[unroll]` or `[unroll(n)]`";
  let description = [{
    The value of `hlslres.loop_hint`, on an `scf` loop or on the `cf.br` that
    leads back to a loop's header: `#hlslres.loop_hint<loop>`,
    `#hlslres.loop_hint<unroll>` or `#hlslres.loop_hint<unroll, 4>`.
  }];
  let parameters = (ins "LoopHint":$kind,
                        DefaultValuedParameter<"uint32_t", "0">:$count);
  let assemblyFormat = "`<` $kind (`,` $count^)? `>`";
  let genVerifyDecl = 1;
}

class HLSLRes_Count : DefaultValuedParameter<"uint32_t", "0">;
class HLSLRes_OptionalEnum<string name>
    : DefaultValuedParameter<name, name # "::None">;

def HLSLRes_StageStateAttr : HLSLRes_Attr<"StageState", "stage_state"> {
  let summary = "What the attributes of an entry point say of its stage";
  let description = [{
    | Field | Stages | Meaning |
    |---|---|---|
    | `input` | geometry, hull, domain | The primitive, or the tessellation domain |
    | `output` | geometry, hull, mesh | The topology |
    | `input_vertices` | geometry, hull, domain | Control points that come in. A geometry shader that has them takes a patch, and has no `input` |
    | `output_vertices` | geometry, hull, mesh | The most vertices, or the control points |
    | `output_primitives` | mesh | The most primitives |
    | `instances` | geometry | `[instance(n)]` |
    | `partitioning`, `max_tess_factor`, `patch_function` | hull | As HLSL's attributes |
    | `payload` | mesh, amplification; ray stages but generation and intersection | Its type |
    | `hit_attributes` | intersection, anyhit, closesthit | Their type |

    ```mlir
    hlslres.entry_point geometry @main
        state <input = triangle, output = line, output_vertices = 6>
    func.func @main() { return }
    ```
  }];
  let parameters = (ins
    HLSLRes_OptionalEnum<"Primitive">:$input,
    HLSLRes_OptionalEnum<"Primitive">:$output,
    HLSLRes_Count<>:$input_vertices, HLSLRes_Count<>:$output_vertices,
    HLSLRes_Count<>:$output_primitives, HLSLRes_Count<>:$instances,
    HLSLRes_OptionalEnum<"Partitioning">:$partitioning,
    OptionalParameter<"::mlir::FloatAttr">:$max_tess_factor,
    OptionalParameter<"::mlir::FlatSymbolRefAttr">:$patch_function,
    OptionalParameter<"::mlir::Type">:$payload,
    OptionalParameter<"::mlir::Type">:$hit_attributes);
  let assemblyFormat = "`<` struct(params) `>`";
  let builders = [AttrBuilder<(ins), [{
    return $_get($_ctxt, Primitive::None, Primitive::None, 0, 0, 0, 0,
                 Partitioning::None, FloatAttr(), FlatSymbolRefAttr(), Type(),
                 Type());
  }]>];
  let extraClassDeclaration = [{
    /// The vertices that come in, of a geometry shader's primitive too.
    uint32_t getNumInputVertices() const;
  }];
}

def HLSLRes_FieldAttr : HLSLRes_Attr<"Field", "field"> {
  let summary = "A field as the source declares it";
  let description = [{
    It says what a type in memory does not, for Direct3D's reflection.

    | Parameter | Meaning |
    |---|---|
    | `member` | The member of the enclosing struct that holds it; none for a struct without data |
    | `type_name` | The name of a struct without data |
    | `is_vector` | It is a vector of one lane |
    | `width` | The bits of a bit field |
    | `fields` | Those of a struct, in the source's order, or the bit fields of a word; none if a struct's members say it all |

    `#hlslres.field<name = "scale", member = 2, is_vector = true>`
  }];
  let parameters = (ins
    "::mlir::StringAttr":$name,
    OptionalParameter<"std::optional<uint32_t>">:$member,
    OptionalParameter<"::mlir::StringAttr">:$type_name,
    DefaultValuedParameter<"bool", "false">:$is_vector,
    HLSLRes_Count<>:$width,
    OptionalParameter<"::mlir::ArrayAttr">:$fields);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def HLSLRes_DeclarationAttr : HLSLRes_Attr<"Declaration", "declaration"> {
  let summary = "How the source declares a resource";
  let description = [{
    The value of `hlslres.declaration`. Only reflection depends on it.

    | Parameter | Meaning |
    |---|---|
    | `dimensions` | Of the array of resources, before it was flattened |
    | `samples` | The second argument of a multisampled texture |
    | `is_template` | It is a `ConstantBuffer<T>` or a `TextureBuffer<T>`, not a block |
    | `element` | A buffer's element |

    `#hlslres.declaration<dimensions = 2, is_template = true>`
  }];
  let parameters = (ins
    HLSLRes_Count<>:$dimensions, HLSLRes_Count<>:$samples,
    DefaultValuedParameter<"bool", "false">:$is_template,
    OptionalParameter<"FieldAttr">:$element);
  let assemblyFormat = "`<` struct(params) `>`";
  let extraClassDeclaration = [{
    /// What a resource without the attribute has.
    static DeclarationAttr getPlain(::mlir::MLIRContext *context, bool isArray) {
      return get(context, isArray, 0, false, nullptr);
    }
  }];
}

def HLSLRes_LocalAttr : HLSLRes_Attr<"Local", "local"> {
  let summary = "A local variable or a parameter, as a debugger shows it";
  let description = [{
    `type` is made of numbers only. `scalar` describes them unless it is a struct,
    and `argument` counts a function's parameters from 1.

    `#hlslres.local<name = "count", type = i32, scalar = signed, line = 7>`
  }];
  let parameters = (ins
    "::mlir::StringAttr":$name, "::mlir::Type":$type,
    DefaultValuedParameter<"ScalarFlags", "ScalarFlags::None">:$scalar,
    HLSLRes_Count<>:$line, HLSLRes_Count<>:$argument);
  let assemblyFormat = "`<` struct(params) `>`";
  let extraClassDeclaration = [{
    /// Checks that `path` leads to a scalar. A matrix takes a row, then a column.
    ::llvm::LogicalResult verifyPath(::mlir::Operation *op,
                                     ::llvm::ArrayRef<int32_t> path) const;

    static constexpr uint32_t maxScalars = 1024;
  }];
  let genVerifyDecl = 1;
}

class HLSLRes_EnumAttr<EnumInfo info, string attrMnemonic>
    : EnumAttr<HLSLRes_Dialect, info, attrMnemonic>;

def HLSLRes_BranchHintAttr : HLSLRes_EnumAttr<HLSLRes_BranchHint, "branch_hint"> {
  let description = [{
    The value of `hlslres.branch_hint`, on an `scf.if`, a `cf.cond_br` or a
    switch: `#hlslres.branch_hint<branch>` or `#hlslres.branch_hint<flatten>`.
  }];
  let assemblyFormat = "`<` $value `>`";
}
def HLSLRes_ScalarFlagsAttr : HLSLRes_EnumAttr<HLSLRes_ScalarFlags, "scalar">;
def HLSLRes_StageModesAttr : HLSLRes_EnumAttr<HLSLRes_StageModes, "modes">;
def HLSLRes_RateAttr : HLSLRes_EnumAttr<HLSLRes_Rate, "rate">;
def HLSLRes_ResourceRoleAttr : HLSLRes_EnumAttr<HLSLRes_ResourceRole, "role">;
def HLSLRes_MemorySpaceAttr : HLSLRes_EnumAttr<HLSLRes_MemorySpace, "space">;
def HLSLRes_AtomicKindAttr : HLSLRes_EnumAttr<HLSLRes_AtomicKind, "atomic">;
def HLSLRes_CounterDirectionAttr
    : HLSLRes_EnumAttr<HLSLRes_CounterDirection, "counter_direction">;
def HLSLRes_StageAttr : HLSLRes_EnumAttr<HLSLRes_Stage, "stage">;
def HLSLRes_SystemValueAttr
    : HLSLRes_EnumAttr<HLSLRes_SystemValue, "system_value">;
def HLSLRes_InterpolationAttr
    : HLSLRes_EnumAttr<HLSLRes_Interpolation, "interpolation">;
def HLSLRes_BarrierFlagsAttr : HLSLRes_EnumAttr<HLSLRes_BarrierFlags, "barrier">;
def HLSLRes_AxisAttr : HLSLRes_EnumAttr<HLSLRes_Axis, "axis">;
def HLSLRes_DerivativePrecisionAttr
    : HLSLRes_EnumAttr<HLSLRes_DerivativePrecision, "derivative_precision">;
def HLSLRes_WaveReductionAttr
    : HLSLRes_EnumAttr<HLSLRes_WaveReduction, "wave_reduction">;
def HLSLRes_WaveVoteAttr : HLSLRes_EnumAttr<HLSLRes_WaveVote, "wave_vote">;
def HLSLRes_MatrixArithmeticAttr
    : HLSLRes_EnumAttr<HLSLRes_MatrixArithmetic, "matrix_arithmetic">;
def HLSLRes_EvaluationPointAttr
    : HLSLRes_EnumAttr<HLSLRes_EvaluationPoint, "evaluation_point">;
def HLSLRes_RayPropertyAttr : HLSLRes_EnumAttr<HLSLRes_RayProperty, "ray_property">;
def HLSLRes_RayHitAttr : HLSLRes_EnumAttr<HLSLRes_RayHit, "ray_hit">;
def HLSLRes_HitVerdictAttr : HLSLRes_EnumAttr<HLSLRes_HitVerdict, "hit_verdict">;
def HLSLRes_SubobjectKindAttr
    : HLSLRes_EnumAttr<HLSLRes_SubobjectKind, "subobject">;
def HLSLRes_QuadDirectionAttr
    : HLSLRes_EnumAttr<HLSLRes_QuadDirection, "quad_direction">;

#endif // HLSLRES_DIALECT_HLSLRES_ATTRIBUTES_TD
