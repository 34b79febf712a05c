// Passes on hlslres that know no target.

#ifndef HLSLRES_TRANSFORMS_PASSES_TD
#define HLSLRES_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

class HLSLRes_Pass<string name> : Pass<"hlslres-" # name, "::mlir::ModuleOp"> {
  let dependentDialects = [
    "::mlir::hlslres::HLSLResDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::math::MathDialect", "::mlir::vector::VectorDialect"];
}

def SetProfilePass : HLSLRes_Pass<"set-profile"> {
  let summary = "Changes parts of the module's `hlslres.profile`";
  let description = "What no option names stays as it is.";
  let options = [
    Option<"shaderModel", "shader-model", "std::string", "", "Such as 6.5">,
    Option<"validator", "validator", "std::string", "", "Such as 1.8">,
    Option<"vulkan", "vulkan", "std::string", "", "Such as 1.3">,
    Option<"flags", "flags", "std::string", "", "Flags to add, joined by `|`">];
}

def SelectEntryPointPass : HLSLRes_Pass<"select-entry-point"> {
  let summary = "Keeps one entry point and the functions that it can reach";
  let description = [{
    Without `name` it takes the only entry point, or else `main`. A module with
    no entry point is a library, whose public functions are the roots. So is one
    whose profile says `library`, which also keeps every entry point.
  }];
  let options = [
    Option<"name", "name", "std::string", "", "The entry point's function">,
    Option<"stage", "stage", "std::string", "", "The stage that it must have">];
}

def ExpandVectorsPass : HLSLRes_Pass<"expand-vectors"> {
  let summary = "Spells out the `vector` operations that no target has";
  let description = [{
    Contractions, outer products, scans, reductions over several dimensions or
    under a `vector.mask`, transpositions, slices and masks become scalar
    operations, which combine lanes in their order. A vector of another rank
    than 1 remains only in elementwise operations and control flow, which
    `hlslres-scalarize` splits.
  }];
}

def LowerToCFGPass : HLSLRes_Pass<"lower-to-cfg"> {
  let summary = "Turns `scf` into `cf`, and `index` into `i32`";
  let description = [{
    `index` remains only as the position of `vector.extract` and
    `vector.insert`, directly behind an `arith.index_castui`. Hints move to the
    branches.
  }];
}

def InlinePass : HLSLRes_Pass<"inline"> {
  let summary = "Inlines every call into the entry points";
  let description = [{
    Recursion is an error that shows the cycle. So is a call of a function
    without a body. A library is left as it is.
  }];
  let options = [Option<"maxOperations", "max-operations", "uint64_t", "2000000",
                        "The largest entry point that inlining may give">];
}

def ExpandAggregatesPass : HLSLRes_Pass<"expand-aggregates"> {
  let summary = "Turns parts and copies into accesses to scalars and vectors";
  let description = [{
    A local that is only a copy from a constant buffer is read from there, and
    so is an array with a variable index in a copy from any read-only buffer. An
    array of more than 64 scalars or vectors is copied by a loop.
  }];
}

def PropagatePrecisePass : HLSLRes_Pass<"propagate-precise"> {
  let summary = "Takes the fast math out of what `hlslres.precise` depends on";
  let description = [{
    The mark follows operands, block arguments, variables, calls and the
    conditions that choose among values. Then it is removed.
  }];
}

def AnchorConvergencePass : HLSLRes_Pass<"anchor-convergence"> {
  let summary = "Adds the anchors that keep other passes from joining lanes";
  let description = [{
    They stand before calls that lead to a convergent operation, and at the heads
    of loops around a loop that holds one. The importer and the resolve pipeline
    end with it, and `hlslres-opt` runs it before each stock pass.
  }];
  let options = [Option<"remove", "remove", "bool", "false",
                        "Remove all anchors instead">];
}

def PruneDebugValuesPass : HLSLRes_Pass<"prune-debug-values"> {
  let summary = "Keeps `hlslres.debug_value` from holding dead code alive";
  let description = [{
    One whose value the shader does not need loses that value, and one under a
    branch that decides nothing else is erased. So a debug build uses the same
    resources and features as one without debug information.
  }];
}

def RemoveDeadResourcesPass : HLSLRes_Pass<"remove-dead-resources"> {
  let summary = "Erases globals that nothing reads, and resources left unused";
  let description = [{
    A `private` global of any type whose only users are non-volatile stores into
    it is erased with those stores. A global that is loaded, escapes, is stored
    volatile or is visible outside stays. Handles that nobody uses go, and a
    resource without handles is marked `unused`: it is not emitted, but binding
    policies still see its declaration.
  }];
  let options = [Option<"remarks", "remarks", "bool", "false",
                        "Say why each global and resource was kept or removed">];
}

def ForwardHandlesPass : HLSLRes_Pass<"forward-handles"> {
  let summary = "Replaces loads from a global that only ever holds one handle";
  let description = [{
    This is how clang keeps every resource. It works across functions, so it
    also serves libraries.
  }];
}

def PromoteVariablesPass : HLSLRes_Pass<"promote-variables"> {
  let summary = "Turns variables into SSA values";
  let description = [{
    It takes local variables, and `private` statics that only one entry point
    uses, unless they escape or are accessed volatile. Aggregates are split. An
    array with a variable index stays in memory, unless the variable holds
    handles: then the access becomes a choice among the elements.
  }];
}

def ResolveChoicesPass : HLSLRes_Pass<"resolve-choices"> {
  let summary = "Removes handles and references from selects and block arguments";
  let description = [{
    A choice within one array becomes a choice of index, which is marked
    non-uniform if lanes can disagree on it. A choice between resources or
    variables becomes a branch around each access; an access that needs its
    neighbouring lanes runs on every candidate instead.
  }];
}

def ResolveEvaluationsPass : HLSLRes_Pass<"resolve-evaluations"> {
  let summary = "Finds the input behind each lane of an `hlslres.evaluate`";
  let description = [{
    It follows moves of lanes and selects, so variables must be promoted first.
    A value that is computed from an input is an error.
  }];
}

def PropagateNonUniformPass : HLSLRes_Pass<"propagate-non-uniform"> {
  let summary = "Moves `hlslres.non_uniform` to the handles that it indexes";
  let description = [{
    The mark follows arithmetic, block arguments, variables and calls.
  }];
}

def VerifyHandlesPass : HLSLRes_Pass<"verify-handles"> {
  let summary = "Reports accesses in an entry point whose resource is not known";
}

def SimplifyPass : HLSLRes_Pass<"simplify"> {
  let summary = "Folds, merges equal operations and erases dead code";
  let description = [{
    It applies the peepholes and the dialect's canonicalization patterns, folds
    branches and removes empty blocks and loops. What C leaves
    undefined gets some value.
    It moves no code, and never merges two blocks that do the same. Two wave
    operations merge only within a block, with no effect between them.

    `narrow-lanes` suits a second run, when equal operations are one already.
  }];
  let options = [Option<"narrowLanes", "narrow-lanes", "bool", "false",
                        "Compute only the one lane of a vector that is used">];
}

def UnrollLoopsPass : HLSLRes_Pass<"unroll-loops"> {
  let summary = "Unrolls `[unroll]` loops, and those over a texel offset";
  let description = [{
    The number of rounds must follow from constants, and the result may have
    50,000 operations. Any other loop keeps its hint for the driver. A `[loop]`
    is never unrolled.
  }];
  let options = [
    Option<"freeArrays", "free-arrays", "bool", "false",
           "Also unroll short loops whose counters index a local array">,
    Option<"aroundBarriers", "around-barriers", "bool", "false",
           "Also unroll short loops that hold a barrier">
  ];
}

def ForwardLoadsPass : HLSLRes_Pass<"forward-loads"> {
  let summary = "Replaces loads from variables whose value is known";
  let description = [{
    It also erases a store that another overwrites. What is known of
    `groupshared` memory ends at a barrier, a wave operation, an atomic or a
    loop. A store to a resource is never forwarded.
  }];
}

def NarrowLoadsPass : HLSLRes_Pass<"narrow-loads"> {
  let summary = "Reads only the needed lanes of a structured buffer in loops";
  let description = [{
    A load of a vector with a lane that nothing needs becomes a load for each
    of the other lanes. SPIR-V has no mask on a load, and some drivers read
    every lane. That takes more instructions, so loads outside loops stay whole.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::vector::VectorDialect"];
}

def FoldConstantTablesPass : HLSLRes_Pass<"fold-constant-tables"> {
  let summary = "Makes statics of the locals that hold only constants";
  let description = [{
    A load at a constant path from a `private` static that nothing writes
    becomes its value.
  }];
}

def FlattenBranchesPass : HLSLRes_Pass<"flatten-branches"> {
  let summary = "Replaces branches around a little arithmetic by selects";
  let description = [{
    `[branch]` forbids it, and `[flatten]` lifts the limit on the arithmetic. An
    arm that accesses memory, may divide by zero or depends on other lanes stays
    behind its branch, which keeps its hint for the driver.
  }];
}

def ExpandMathPass : HLSLRes_Pass<"expand-math"> {
  let summary = "Spells out the `math` functions that no target has";
  let description = [{
    Those are `cbrt`, `erf`, `erfc`, `expm1`, `log1p`, `sincos` and the powers.
    A `math.powf` with `afn` stays: it is HLSL's `pow`, which gives no number
    for a negative base. Without `afn` it is C's. A `precise` function of `hlslres`
    becomes single operations, which no target may fuse.
  }];
  let dependentDialects = [
    "::mlir::hlslres::HLSLResDialect", "::mlir::vector::VectorDialect"];
}

def ExpandWaveMatricesPass : HLSLRes_Pass<"expand-wave-matrices"> {
  let summary = "Spells out wave matrices in ordinary arithmetic";
  let description = [{
    The first lanes of a wave share out each matrix by its columns, and keep
    their parts in vectors. They are four, or as many as the entry point's wave
    size promises, unless the threads or the columns do not divide by that.
    Control flow must be `cf`.
  }];
  let dependentDialects = [
    "::mlir::hlslres::HLSLResDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::vector::VectorDialect"];
}

def NumberWavesPass : HLSLRes_Pass<"number-waves"> {
  let summary = "Counts the waves of a group, for a target that does not tell";
  let description = [{
    Direct3D does not say which threads make up a wave. So at the start of the
    entry point each wave takes a number from a `groupshared` counter, and these
    replace `wave_index` and `wave_count`.
  }];
  let dependentDialects = [
    "::mlir::hlslres::HLSLResDialect", "::mlir::cf::ControlFlowDialect"];
}

def ScalarizePass : HLSLRes_Pass<"scalarize"> {
  let summary = "Splits vector operations into scalar ones";
  let description = [{
    Vectors remain at resource accesses, stage variables and geometric
    operations, joined to the rest by `vector.from_elements` and
    `vector.extract`. In variables, a vector that no target has becomes an array.
  }];
  let dependentDialects = [
    "::mlir::hlslres::HLSLResDialect", "::mlir::vector::VectorDialect"];
  let options = [Option<"keepShortVectors", "keep-short-vectors", "bool", "false",
                        "Keep vectors of 2 to 4 lanes, as SPIR-V has them">];
}

def WidenIntegersPass : HLSLRes_Pass<"widen-integers"> {
  let summary = "Leaves only the integer widths that shaders have";
  let description = [{
    Those are 1, 32 and 64 bits, and 16 where the profile has `native_16bit` or
    the module exchanges such values with the outside. In variables, `i1` is
    widened too. It runs after `hlslres-scalarize`.
  }];
}

def ApplyPatternPass : HLSLRes_Pass<"apply-pattern"> {
  let summary = "Applies one pattern or family and nothing else";
  let description = [{
    It neither folds nor erases dead code. With `expect=fire` it fails unless
    the pattern fires; with `expect=decline`, if it does. With `expect=each`,
    every pattern of the family must first fire alone on a copy of the module,
    or of one of the modules in it if it holds nothing else.
  }];
  let options = [
    Option<"label", "label", "std::string", "", "A pattern's name or family">,
    Option<"expect", "expect", "std::string", "", "`fire`, `each` or `decline`">,
    Option<"with", "with", "std::string", "",
           "A label that must run too, and is not counted">];
}

#endif // HLSLRES_TRANSFORMS_PASSES_TD
