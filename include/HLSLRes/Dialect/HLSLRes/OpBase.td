// Base classes and type constraints shared by the op families.

#ifndef HLSLRES_DIALECT_HLSLRES_OPBASE_TD
#define HLSLRES_DIALECT_HLSLRES_OPBASE_TD

include "HLSLRes/Dialect/HLSLRes/Attributes.td"
include "HLSLRes/Dialect/HLSLRes/Identity.td"
include "HLSLRes/Dialect/HLSLRes/Types.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class HLSLRes_Op<string mnemonic, list<Trait> traits = []>
    : Op<HLSLRes_Dialect, mnemonic, traits>;

class HLSLRes_Constraint<string predicate, string summary>
    : Type<CPred<"::mlir::hlslres::detail::" # predicate # "($_self)">, summary>;

def HLSLRes_Handle : Type<CPred<"::llvm::isa<ResourceType>($_self)">,
                          "resource handle", "::mlir::hlslres::ResourceType">;
def HLSLRes_Buffer : HLSLRes_Constraint<"isBuffer", "buffer handle"> {
  let cppType = "::mlir::hlslres::ResourceType";
}
def HLSLRes_Data : HLSLRes_Constraint<"isNumeric", "scalar or vector">;
def HLSLRes_Floats : HLSLRes_Constraint<"isFloats", "float scalar or vector">;
def HLSLRes_Integers
    : HLSLRes_Constraint<"isIntegers", "integer scalar or vector">;
def HLSLRes_Words : HLSLRes_Constraint<"isWords", "i32 scalar or vector">;
def HLSLRes_Singles : HLSLRes_Constraint<"isSingles", "f32 scalar or vector">;
def HLSLRes_Float2 : FixedVectorOfLengthAndType<[2], [F32]>,
    BuildableType<"::mlir::VectorType::get(2, $_builder.getF32Type())">;
def HLSLRes_Float3 : FixedVectorOfLengthAndType<[3], [F32]>,
    BuildableType<"::mlir::VectorType::get(3, $_builder.getF32Type())">;
def HLSLRes_LaneMask : FixedVectorOfLengthAndType<[4], [I32]>,
    BuildableType<"::mlir::VectorType::get(4, $_builder.getI32Type())">;
def HLSLRes_Stored : AnyTypeOf<[HLSLRes_Data, HLSLRes_SPIRVType]>;
def HLSLRes_Leaf : AnyTypeOf<[HLSLRes_Data, HLSLRes_Handle, HLSLRes_SPIRVType]>;
def HLSLRes_AtomicValue : AnyTypeOf<[I32, I64, F32]>;

// For an operation whose result depends on which lanes run it together. It may
// be erased when unused, but neither moved nor merged across blocks.
def HLSLRes_Lanes : Resource<"::mlir::hlslres::ActiveLanes">;
def HLSLRes_Convergent : MemoryEffects<[MemRead<HLSLRes_Lanes>]>;

// `access` names enumerators of Access, for the first operand that is a handle.
// Reading a resource that nothing can write has no effect.
class HLSLRes_AccessOp<string mnemonic, string access, list<Trait> traits = []>
    : HLSLRes_Op<mnemonic, traits # [HLSLRes_ResourceAccessOpInterface,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  string isVolatile = "false";
  string isConvergent = "false";
  let extraClassDeclaration = [{
    Access getAccess(::mlir::OpOperand &handle);
  }];
  let extraClassDefinition = [{
    Access $cppClass::getAccess(::mlir::OpOperand &handle) {
      return }] # access # [{;
    }
    void $cppClass::getEffects(
        ::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      addAccessEffects(*this, }] # isVolatile # ", " # isConvergent # [{, effects);
    }
  }];
  let hasVerifier = 1;
}

// From the result to the operands: the inference that TableGen generates for the
// other direction does not count a path's indices.
def HLSLRes_AtomicTypes : TraitList<[
  TypesMatchWith<"value has the result's type", "result", "value", "$_self">,
  OptionalTypesMatchWith<"compare has the result's type", "result", "compare",
                         "$_self">]>;

defvar HLSLRes_AtomicAccess = "Access::Read | Access::Write | Access::Atomic";

// The operands and builder of an access that takes a path.
defvar HLSLRes_PathArguments =
    (ins Variadic<I32>:$indices, DenseI64ArrayAttr:$static_path);

class HLSLRes_PathBuilder<dag before, dag after, string arguments>
    : OpBuilder<!con(before, (ins "::mlir::Value":$root,
        "::llvm::ArrayRef<::mlir::OpFoldResult>":$path), after), [{
      ::llvm::SmallVector<::mlir::Value> indices;
      ::llvm::SmallVector<int64_t> steps = splitPath(path, indices);
      build($_builder, $_state, }] # arguments # [{);
    }]>;
def HLSLRes_LoadBuilder : HLSLRes_PathBuilder<(ins "::mlir::Type":$type),
    (ins CArg<"bool", "false">:$isVolatile),
    "type, root, indices, steps, isVolatile">;
def HLSLRes_StoreBuilder : HLSLRes_PathBuilder<(ins "::mlir::Value":$value),
    (ins CArg<"bool", "false">:$isVolatile),
    "value, root, indices, steps, isVolatile">;
def HLSLRes_AtomicBuilder : HLSLRes_PathBuilder<(ins "AtomicKind":$kind),
    (ins "::mlir::Value":$value, CArg<"::mlir::Value", "{}">:$compare),
    "value.getType(), kind, root, indices, steps, value, compare">;

#endif // HLSLRES_DIALECT_HLSLRES_OPBASE_TD
