// The dxil dialect.

#ifndef HLSLRES_DIALECT_DXIL_DIALECT_TD
#define HLSLRES_DIALECT_DXIL_DIALECT_TD

include "mlir/IR/OpBase.td"

def DXIL_Dialect : Dialect {
  let name = "dxil";
  let cppNamespace = "::mlir::hlslres::dxil";
  let summary = "What DXIL adds to LLVM IR";
  let description = [{
    A companion to `llvm`. `dxil.resource` and `dxil.entry_point` hold what DXIL
    keeps in metadata. Every other operation is one `dx.op` call: its operands
    are the call's after the opcode, and its result is the call's.

    The versions and the width of `half` are those of `hlslres.profile`. The unit
    attribute `dxil.precise` forbids a driver to refactor an operation. In a
    library, `dxil.flags` has the shader flags of the module and of each function,
    and `llvm.elementtype` says what a parameter points to.
  }];
  let dependentDialects = ["::mlir::LLVM::LLVMDialect",
                           "::mlir::hlslres::HLSLResDialect"];
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral preciseAttrName = "dxil.precise";
    static constexpr ::llvm::StringLiteral flagsAttrName = "dxil.flags";
  }];
}

#endif // HLSLRES_DIALECT_DXIL_DIALECT_TD
