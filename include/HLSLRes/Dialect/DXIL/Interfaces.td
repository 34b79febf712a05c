// What the writer and the flag analysis ask of a dx.op call.

#ifndef HLSLRES_DIALECT_DXIL_INTERFACES_TD
#define HLSLRES_DIALECT_DXIL_INTERFACES_TD

include "mlir/IR/Interfaces.td"

def DXIL_IntrinsicOpInterface : OpInterface<"IntrinsicOpInterface"> {
  let cppNamespace = "::mlir::hlslres::dxil";
  let description = [{
    A call of a `dx.op` function. The arguments are the opcode as `i32`, then the
    operands; the function returns the one result, or nothing.
  }];
  let methods = [
    InterfaceMethod<"Returns the operation's row of the table.",
      "const ::mlir::hlslres::dxil::IntrinsicInfo &", "getInfo">,
    InterfaceMethod<"Returns the scalar that names the overload; null if none.",
      "::mlir::Type", "getOverload">
  ];
  let extraClassDeclaration = [{
    /// Returns the function's name, such as `dx.op.unary.f32`.
    std::string getCalleeName();
  }];
}

#endif // HLSLRES_DIALECT_DXIL_INTERFACES_TD
