// What HLSL needs and the stock spirv dialect lacks.

#ifndef HLSLRES_DIALECT_SPIRVEXT_OPS_H
#define HLSLRES_DIALECT_SPIRVEXT_OPS_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

#include "HLSLRes/Dialect/SPIRVExt/Interfaces.h.inc"

#define GET_OP_CLASSES
#include "HLSLRes/Dialect/SPIRVExt/Ops.h.inc"

namespace mlir::hlslres::spirv_ext {

/// Registers the spirv dialect together with the `spirv.ext` operations.
void registerOps(DialectRegistry &registry);

/// The types without operands that the stock dialect lacks, by their opcodes.
enum class OpaqueKind {
  Sampler = 26,
  RayQuery = 4472,
  AccelerationStructure = 5341
};

/// Spelled `!spirv.struct<spirv_ext.sampler, ()>`, and likewise with
/// `ray_query` and `acceleration_structure`.
Type getOpaqueType(MLIRContext *context, OpaqueKind kind);
std::optional<OpaqueKind> getOpaqueKind(Type type);

/// Whether nothing after `op` runs, though it is no terminator.
inline bool endsShader(Operation *op) {
  return isa<EmitMeshTasksOp, IgnoreIntersectionOp, TerminateRayOp>(op);
}

/// How many operands follow an `image_operands` mask.
unsigned getNumArguments(spirv::ImageOperands mask);

/// On a global variable: its `OpName`, if that is not its symbol.
inline constexpr StringLiteral nameAttrName = "spirv_ext.name";

/// On a global variable: a scalar, a dense vector, a list with one value for
/// each part, or `unit` for zero.
inline constexpr StringLiteral initialValueAttrName = "spirv_ext.initial_value";

/// On a branch of a flat graph, until it has structure, and on a
/// `spirv.ext.SelectionMerge`: a `#spirv.selection_control`, or on the jump
/// back to a loop's header a `#spirv.loop_control`.
inline constexpr StringLiteral controlAttrName = "spirv_ext.control";

/// On a module: for each struct identifier, the struct's name and then those of
/// its members.
inline constexpr StringLiteral structNamesAttrName = "spirv_ext.struct_names";

/// On a module: the extensions that `vce_triple` has no enumerator for.
inline constexpr StringLiteral extensionsAttrName = "spirv_ext.extensions";

/// On a module: the numbers of the capabilities that it has no enumerator for.
inline constexpr StringLiteral capabilitiesAttrName = "spirv_ext.capabilities";

/// On a module: for the identifier of an empty struct that stands for another
/// type, that type's opcode and then its operands, as in `!hlslres.spirv_type`.
inline constexpr StringLiteral inlineTypesAttrName = "spirv_ext.inline_types";

/// On a global variable: lists of a decoration's number and its literals.
inline constexpr StringLiteral decorationsAttrName = "spirv_ext.decorations";

/// On a module: the version in `OpSource HLSL`, such as 650.
inline constexpr StringLiteral sourceVersionAttrName = "spirv_ext.hlsl_version";

} // namespace mlir::hlslres::spirv_ext

#endif // HLSLRES_DIALECT_SPIRVEXT_OPS_H
