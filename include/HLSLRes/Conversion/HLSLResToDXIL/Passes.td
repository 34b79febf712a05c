// The passes between hlslres and a module that the DXIL writer can encode.

#ifndef HLSLRES_CONVERSION_HLSLRESTODXIL_PASSES_TD
#define HLSLRES_CONVERSION_HLSLRESTODXIL_PASSES_TD

include "mlir/Pass/PassBase.td"

class DXIL_Pass<string name> : Pass<name, "::mlir::ModuleOp">;

def DXILExpandMathPass : DXIL_Pass<"dxil-expand-math"> {
  let summary = "Spells out the math that DXIL has no operation for";
  let description = [{
    Rewrites scalar `arith` and `math` operations and the geometric functions of
    `hlslres` with those that DXIL has. The new operations keep the old one's
    fast-math flags.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::hlslres::HLSLResDialect",
                           "::mlir::math::MathDialect",
                           "::mlir::vector::VectorDialect"];
}

def DXILFlattenVariablesPass : DXIL_Pass<"dxil-flatten-variables"> {
  let summary = "Splits variables into scalars and flat arrays of scalars";
  let description = [{
    Each struct member becomes a variable of its own, and so does each lane of a
    vector that is never indexed by a variable. All other dimensions fold into
    one index. A part that nothing reads is dropped with its stores, unless they
    are volatile or the variable is public. A variable that is passed to a
    function stays whole. Outside a library, no handle is kept in a variable.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::vector::VectorDialect"];
}

def DXILHoistConstantArraysPass : DXIL_Pass<"dxil-hoist-constant-arrays"> {
  let summary = "Turns local tables into constant globals";
  let description = [{
    It takes a flat local array whose every element is given one constant and
    nothing else. Equal tables share a global.
  }];
}

def DXILRemoveUnreachablePass : DXIL_Pass<"dxil-remove-unreachable"> {
  let summary = "Gives every block a way to a return";
  let description = [{
    Erases the blocks that nothing reaches, turns `ub.unreachable` into a return,
    and gives an endless loop an exit that is never taken.
  }];
  let dependentDialects = ["::mlir::cf::ControlFlowDialect",
                           "::mlir::hlslres::HLSLResDialect",
                           "::mlir::ub::UBDialect"];
}

def DXILMakeLoopsReduciblePass : DXIL_Pass<"dxil-make-loops-reducible"> {
  let summary = "Gives every loop a single entry";
  let description = [{
    The edges to the entries of a loop with several go to a new header, which
    switches to the entry that was meant. No code is repeated.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect",
                           "::mlir::ub::UBDialect"];
  let statistics = [Statistic<"numHeaders", "headers", "Loop headers added">];
}

def DXILKeepWavesInLoopsPass : DXIL_Pass<"dxil-keep-waves-in-loops"> {
  let summary = "Lowers convergence guards to the form that drivers know";
  let description = [{
    Each `hlslres.convergence_guard` becomes a test of the constant
    `dx.break.cond`, which a driver keeps until it has fixed where lanes meet.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def DXILRemoveUndefPass : DXIL_Pass<"dxil-remove-undef"> {
  let summary = "Gives undefined operands the value zero";
  let description = "Only a branch may pass an undefined scalar on.";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def ConvertHLSLResToDXILPass : DXIL_Pass<"convert-hlslres-to-dxil"> {
  let summary = "Lowers hlslres and its companions to llvm and dxil";
  let description = [{
    Takes a module whose resources are bound and whose arithmetic is scalar. A
    vector becomes its lanes. Operations of other dialects than `hlslres`,
    `arith`, `cf`, `func`, `math`, `scf`, `ub` and `vector` are left, behind casts.
  }];
  let dependentDialects = ["::mlir::hlslres::dxil::DXILDialect"];
}

def DXILMergeBufferAccessesPass : DXIL_Pass<"dxil-merge-buffer-accesses"> {
  let summary = "Joins loads or stores of neighbouring scalars";
  let description = [{
    Within a block, accesses of one type to adjacent bytes of a raw buffer, or
    of one element of a structured buffer, become one of up to four components.
    No access moves past another that might overlap it.
  }];
  let statistics = [Statistic<"numMerged", "merged", "Accesses saved">];
}

def DXILJoinBackEdgesPass : DXIL_Pass<"dxil-join-back-edges"> {
  let summary = "Gives each loop one back edge, and no phi that names itself";
  let description = [{
    Where a loop has several back edges, or one that passes an argument to
    itself, they go through one new block.
  }];
}

def DXILMarkSignatureUsagePass : DXIL_Pass<"dxil-mark-signature-usage"> {
  let summary = "Records which columns of the signatures the code touches";
}

def DXILVerifyProfilePass : DXIL_Pass<"dxil-verify-profile"> {
  let summary = "Reports what DXIL's validator would refuse";
  let description = [{
    An error names the shader model that would do, if there is one. A module
    without an entry point is not checked.
  }];
  let options = [Option<"checkFlags", "check-flags", "bool", "false",
                        "The entry point's shader flags are set, and must be right">];
}

def DXILSetShaderFlagsPass : DXIL_Pass<"dxil-set-shader-flags"> {
  let summary = "Stores the module's shader flags in its entry point";
}

def DXILPrintShaderFlagsPass : DXIL_Pass<"dxil-print-shader-flags"> {
  let summary = "Shows the shader flags of the module and of each function";
  let description = "Each mask is a remark, in hexadecimal and by name.";
}

#endif // HLSLRES_CONVERSION_HLSLRESTODXIL_PASSES_TD
