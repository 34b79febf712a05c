// An operation of the transform dialect for each pattern set.

#ifndef HLSLRES_TRANSFORMOPS_OPS_TD
#define HLSLRES_TRANSFORMOPS_OPS_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class HLSLRes_PatternsOp<string name, string text, list<Trait> traits>
    : Op<Transform_Dialect, "apply_patterns.hlslres." # name, traits> {
  let cppNamespace = "::mlir::hlslres::transform_ops";
  let summary = text;
  dag labelArgument = (ins Arg<OptionalAttr<StrArrayAttr>,
      "The only patterns and families to apply">:$labels);
}

// Patterns that keep no state and tell the rewriter of every change.
class HLSLRes_GreedyOp<string name, string populate, string text>
    : HLSLRes_PatternsOp<name, text,
        [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let description = "It stands in the region of `transform.apply_patterns`.";
  let arguments = labelArgument;
  let assemblyFormat = "(`labels` $labels^)? attr-dict";
  let hasVerifier = 1;
  let extraClassDefinition = [{
    static void populate$cppClass(RewritePatternSet &patterns) {
      }] # populate # [{(patterns);
    }
    void $cppClass::populatePatterns(RewritePatternSet &patterns) {
      addLabelled(populate$cppClass, getLabelsAttr(), patterns);
    }
    LogicalResult $cppClass::verify() {
      return verifyLabels(*this, populate$cppClass, getLabelsAttr());
    }
  }];
}

// Patterns that need the driver of their own set.
class HLSLRes_ModuleOpBase<string name, string set, string text,
                           string createPass = "nullptr">
    : HLSLRes_PatternsOp<name, text,
        [FunctionalStyleTransformOpTrait, MemoryEffectsOpInterface,
         DeclareOpInterfaceMethods<TransformOpInterface>]> {
  let description = "It consumes a handle to modules, and gives a new one.";
  let arguments =
      !con((ins TransformHandleTypeInterface:$target), labelArgument);
  let results = (outs TransformHandleTypeInterface:$result);
  string format = [{
    (`labels` $labels^)? `to` $target attr-dict
    `:` functional-type(operands, results)
  }];
  let assemblyFormat = format;
  let extraClassDefinition = [{
    DiagnosedSilenceableFailure
    $cppClass::apply(transform::TransformRewriter &,
                     transform::TransformResults &results,
                     transform::TransformState &state) {
      return applyToModules(*this, {}] # set # ", getLabelsAttr(), " #
                            createPass # [{}, results, state);
    }
  }];
}

class HLSLRes_ModuleOp<string name, string text> : HLSLRes_ModuleOpBase<
    name, "\"hlslres-" # !subst("_", "-", name) # "\"", text>;

class HLSLRes_ConversionOp<string name, string createPass, string text>
    : HLSLRes_ModuleOpBase<name, "\"" # !subst("_", "-", name) # "\"", text,
                           createPass> {
  let description = [{
    It consumes a handle to modules, and gives a new one. Without `labels` it
    is the whole conversion, and an operation that is left over is an error.
    With them, the other operations stay, behind casts.
  }];
}

def CanonicalizeOp : HLSLRes_GreedyOp<"canonicalize",
    "populateCanonicalizationPatterns",
    "Merges, forwards and erases handles">;

def ExpandAggregatesOp : HLSLRes_GreedyOp<"expand_aggregates",
    "populateExpandAggregatePatterns",
    "Turns parts and copies of aggregates into accesses to their leaves">;

def ExpandVectorsOp : HLSLRes_GreedyOp<"expand_vectors",
    "populateExpandVectorPatterns",
    "Spells out the operations of `vector` that no target has">;

def ExpandMathOp : HLSLRes_GreedyOp<"expand_math",
    "populateExpandMathPatterns",
    "Spells out the functions that no target has, and `precise` ones">;

def ScalarizeOp : HLSLRes_GreedyOp<"scalarize",
    "populateScalarizePatterns",
    "Splits vector operations into scalar ones">;

def PeepholesOp : HLSLRes_GreedyOp<"peepholes",
    "populatePeepholePatterns",
    "The local rewrites of `simplify`">;

def FlattenBranchesOp : HLSLRes_GreedyOp<"flatten_branches",
    "populateFlattenBranchPatterns",
    "Replaces branches around a little arithmetic by selects">;

def ConvertGPUOp : HLSLRes_GreedyOp<"convert_gpu_to_hlslres",
    "populateGPUToHLSLResPatterns",
    "Rewrites `gpu` kernels and their accesses to `hlslres`">;

def DXILExpandMathOp : HLSLRes_GreedyOp<"dxil_expand_math",
    "populateDXILExpandMathPatterns",
    "Spells out the arithmetic that DXIL lacks">;

def DXILRemoveUndefOp : HLSLRes_GreedyOp<"dxil_remove_undef",
    "populateDXILRemoveUndefPatterns",
    "Puts zero where an operation would read poison">;

def SPIRVSimplifyOp : HLSLRes_GreedyOp<"spirv_simplify",
    "populateSPIRVSimplificationPatterns",
    "Shortens the vector code of `spirv`">;

def RemoveDeadResourcesOp : HLSLRes_ModuleOp<"remove_dead_resources",
    "Erases dead globals, and marks resources without handles `unused`">;

def ForwardHandlesOp : HLSLRes_ModuleOp<"forward_handles",
    "Replaces the loads from a global that only ever holds one handle">;

def ResolveChoicesOp : HLSLRes_ModuleOp<"resolve_choices",
    "Gives each access a handle of one resource">;

def WidenIntegersOp : HLSLRes_ModuleOp<"widen_integers",
    "Computes with 32 or 64 bits in place of other widths, 16 among them">;

def SimplifyOp : HLSLRes_ModuleOp<"simplify",
    "The peepholes without folding, and the rewrites of whole functions">;

def InlineOp : HLSLRes_ModuleOp<"inline",
    "Inlines calls">;

def PromoteVariablesOp : HLSLRes_ModuleOp<"promote_variables",
    "Turns local variables into values">;

def UnrollLoopsOp : HLSLRes_ModuleOp<"unroll_loops",
    "Unrolls the loops that ask for it">;

def ForwardLoadsOp : HLSLRes_ModuleOp<"forward_loads",
    "Forwards loads, and erases overwritten stores">;

def FoldConstantTablesOp : HLSLRes_ModuleOp<"fold_constant_tables",
    "Makes tables of constant arrays, and reads them">;

def PropagatePreciseOp : HLSLRes_ModuleOp<"propagate_precise",
    "Marks what a `precise` value is computed from">;

def ResolveImplicitBindingsOp : HLSLRes_ModuleOp<"resolve_implicit_bindings",
    "Rewrites the implicit handles of resources that have been bound">;

def ConvertToDXILOp : HLSLRes_ConversionOp<"convert_hlslres_to_dxil",
    "createConvertHLSLResToDXILPass",
    "Converts to the `llvm` and `dxil` dialects">;

def ConvertToSPIRVOp : HLSLRes_ConversionOp<"convert_hlslres_to_spirv",
    "createConvertHLSLResToSPIRVPass",
    "Converts to the `spirv` dialect">;

def SetOp : HLSLRes_ModuleOpBase<"set", "getSet()",
    "Applies any registered set by its name, such as that of a plugin"> {
  let arguments = !con((ins StrAttr:$set, TransformHandleTypeInterface:$target),
                       labelArgument);
  let assemblyFormat = "$set" # format;
}

#endif // HLSLRES_TRANSFORMOPS_OPS_TD
