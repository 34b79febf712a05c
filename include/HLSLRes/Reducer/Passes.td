// The pass of hlslres-reduce.

#ifndef HLSLRES_REDUCER_PASSES_TD
#define HLSLRES_REDUCER_PASSES_TD

include "mlir/Pass/PassBase.td"

def ShrinkPass : Pass<"hlslres-shrink", "::mlir::ModuleOp"> {
  let summary = "Makes a module smaller for as long as it stays interesting";
  let description = [{
    Only `hlslres-reduce` has this pass. It erases operations and declarations,
    puts zero or an operand in place of a result, takes one side of a branch,
    and unwraps regions. The test gets only modules that verify, and exits with
    0 for one that is not interesting.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect"];
  let options = [
    Option<"test", "test", "std::string", "", "The path of the test">,
    ListOption<"testArguments", "test-arg", "std::string",
               "Its arguments, which come before the module's file">];
}

#endif // HLSLRES_REDUCER_PASSES_TD
