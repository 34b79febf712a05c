// HLSL functions that arith and math lack and a target has an instruction for.

#ifndef HLSLRES_DIALECT_HLSLRES_MATHOPS_TD
#define HLSLRES_DIALECT_HLSLRES_MATHOPS_TD

include "HLSLRes/Dialect/HLSLRes/OpBase.td"

class HLSLRes_SameTypeOp<string mnemonic, list<Trait> traits = []>
    : HLSLRes_Op<mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let results = (outs HLSLRes_Floats:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

class HLSLRes_PerLaneOp<string mnemonic>
    : HLSLRes_SameTypeOp<mnemonic, [Elementwise, Scalarizable]>;

class HLSLRes_CompoundOp<string mnemonic, list<Trait> traits = []>
    : HLSLRes_SameTypeOp<mnemonic, traits # [HLSLRes_CompoundMathOpInterface]> {
  let assemblyFormat = "(`precise` $precise^)? operands attr-dict `:` type($result)";
}

// `to` has the shape of `from`, with the scalar that a Builder's `getter` makes.
class HLSLRes_Reshaped<string from, string to, string getter>
    : TypesMatchWith<to # " has the shape of " # from, from, to,
        "::mlir::hlslres::withScalarType($_self, "
        "::mlir::Builder($_self.getContext())." # getter # "())">;

class HLSLRes_ScalarOf<string from, string to>
    : TypesMatchWith<to # " is a component of " # from, from, to,
                     "::mlir::getElementTypeOrSelf($_self)">;

class HLSLRes_ConvertOp<string mnemonic, string getter> : HLSLRes_Op<mnemonic,
    [Pure, Elementwise, Scalarizable, HLSLRes_Reshaped<"value", "result", getter>]> {
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def HLSLRes_PreciseOp
    : HLSLRes_Op<"precise", [Pure, SameOperandsAndResultType]> {
  let summary = "`precise` on a value";
  let description = [{
    Returns its operand. `hlslres-propagate-precise` takes the fast math out of
    all that the operand is computed from.
  }];
  let arguments = (ins HLSLRes_Data:$value);
  let results = (outs HLSLRes_Data:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def HLSLRes_SaturateOp : HLSLRes_PerLaneOp<"saturate"> {
  let summary = "Clamps to 0..1; NaN becomes 0";
  let arguments = (ins HLSLRes_Floats:$value);
}

def HLSLRes_FracOp : HLSLRes_PerLaneOp<"frac"> {
  let summary = "`x - floor(x)`";
  let arguments = (ins HLSLRes_Floats:$value);
}

def HLSLRes_MadOp : HLSLRes_CompoundOp<"mad", [Elementwise, Scalarizable]> {
  let summary = "`a * b + c`, fused or not";
  let arguments = (ins HLSLRes_Floats:$a, HLSLRes_Floats:$b, HLSLRes_Floats:$c,
                       UnitAttr:$precise);
}

def HLSLRes_LerpOp : HLSLRes_CompoundOp<"lerp", [Elementwise, Scalarizable]> {
  let summary = "`x + t * (y - x)`";
  let arguments = (ins HLSLRes_Floats:$x, HLSLRes_Floats:$y, HLSLRes_Floats:$t,
                       UnitAttr:$precise);
}

def HLSLRes_SmoothstepOp : HLSLRes_CompoundOp<"smoothstep", [Elementwise, Scalarizable]> {
  let summary = "`smoothstep`";
  let arguments = (ins HLSLRes_Floats:$low, HLSLRes_Floats:$high,
                       HLSLRes_Floats:$x,
                       UnitAttr:$precise);
}

def HLSLRes_DotOp : HLSLRes_Op<"dot",
    [Pure, HLSLRes_CompoundMathOpInterface,
    Commutative, SameTypeOperands, HLSLRes_ScalarOf<"lhs", "result">]> {
  let summary = "The dot product of vectors of 2 to 4 floats";
  let arguments = (ins FixedVectorOfLengthAndType<[2, 3, 4], [F16, F32, F64]>:$lhs,
                      HLSLRes_Floats:$rhs,
                      UnitAttr:$precise);
  let results = (outs AnyFloat:$result);
  let assemblyFormat = "(`precise` $precise^)? "
     # "$lhs `,` $rhs attr-dict `:` type($lhs)";
}

defvar HLSLRes_Geometric = AnyTypeOf<
    [F16, F32, F64, FixedVectorOfLengthAndType<[2, 3, 4], [F16, F32, F64]>]>;

def HLSLRes_LengthOp
    : HLSLRes_Op<"length", [Pure, HLSLRes_CompoundMathOpInterface,
    HLSLRes_ScalarOf<"value", "result">]> {
  let summary = "`length`";
  let arguments = (ins HLSLRes_Geometric:$value,
                      UnitAttr:$precise);
  let results = (outs AnyFloat:$result);
  let assemblyFormat = "(`precise` $precise^)? "
     # "$value attr-dict `:` type($value)";
}

def HLSLRes_NormalizeOp : HLSLRes_CompoundOp<"normalize"> {
  let summary = "`normalize`";
  let arguments = (ins HLSLRes_Geometric:$value,
                       UnitAttr:$precise);
}

def HLSLRes_CrossOp : HLSLRes_CompoundOp<"cross"> {
  let summary = "`cross`";
  let arguments = (ins FixedVectorOfLengthAndType<[3], [F16, F32, F64]>:$lhs,
                       HLSLRes_Floats:$rhs,
                       UnitAttr:$precise);
}

def HLSLRes_ReflectOp : HLSLRes_CompoundOp<"reflect"> {
  let summary = "`reflect`";
  let arguments = (ins HLSLRes_Geometric:$incident, HLSLRes_Floats:$normal,
                       UnitAttr:$precise);
}

def HLSLRes_RefractOp : HLSLRes_Op<"refract", [Pure, HLSLRes_CompoundMathOpInterface,
    
    AllTypesMatch<["incident", "normal", "result"]>,
    HLSLRes_ScalarOf<"incident", "eta">]> {
  let summary = "`refract`";
  let arguments = (ins HLSLRes_Geometric:$incident, HLSLRes_Floats:$normal,
                      AnyFloat:$eta,
                      UnitAttr:$precise);
  let results = (outs HLSLRes_Floats:$result);
  let assemblyFormat = "(`precise` $precise^)? "
     # "$incident `,` $normal `,` $eta attr-dict `:` type($incident)";
}

def HLSLRes_ReverseBitsOp : HLSLRes_PerLaneOp<"reverse_bits"> {
  let summary = "`reversebits`";
  let arguments = (ins HLSLRes_Integers:$value);
  let results = (outs HLSLRes_Integers:$result);
}

def HLSLRes_FirstBitLowOp : HLSLRes_ConvertOp<"first_bit_low", "getI32Type"> {
  let summary = "The number of the lowest set bit, or -1";
  let arguments = (ins HLSLRes_Integers:$value);
  let results = (outs HLSLRes_Words:$result);
}

def HLSLRes_FirstBitHighOp : HLSLRes_ConvertOp<"first_bit_high", "getI32Type"> {
  let summary = "The number of the highest set bit, counted from the lowest, or -1";
  let description = "`signed` looks for a clear bit in a negative value.";
  let arguments = (ins HLSLRes_Integers:$value, UnitAttr:$is_signed);
  let results = (outs HLSLRes_Words:$result);
  let assemblyFormat = "(`signed` $is_signed^)? $value attr-dict `:` type($value)";
}

def HLSLRes_PackedDotOp : HLSLRes_Op<"packed_dot", [Pure]> {
  let summary = "Adds the products of the four bytes of two words to a sum";
  let arguments = (ins I32:$lhs, I32:$rhs, I32:$sum, UnitAttr:$is_signed);
  let results = (outs I32:$result);
  let assemblyFormat = "(`signed` $is_signed^)? $lhs `,` $rhs `,` $sum attr-dict";
}

def HLSLRes_MaskedDifferencesOp : HLSLRes_Op<"masked_differences", [Pure]> {
  let summary = "One lane of `msad4`";
  let description = [{
    Adds the distances between the four bytes of two words to a sum. A byte that
    is zero in `reference` does not count.
  }];
  let arguments = (ins I32:$reference, I32:$source, I32:$sum);
  let results = (outs I32:$result);
  let assemblyFormat = "$reference `,` $source `,` $sum attr-dict";
}

def HLSLRes_F16ToF32Op : HLSLRes_ConvertOp<"f16_to_f32", "getF32Type"> {
  let summary = "`f16tof32`: widens the half in a word's low bits";
  let arguments = (ins HLSLRes_Words:$value);
  let results = (outs HLSLRes_Singles:$result);
}

def HLSLRes_F32ToF16Op : HLSLRes_ConvertOp<"f32_to_f16", "getI32Type"> {
  let summary = "`f32tof16`: narrows to a half in a word's low bits";
  let arguments = (ins HLSLRes_Singles:$value);
  let results = (outs HLSLRes_Words:$result);
}

def HLSLRes_MakeDoubleOp : HLSLRes_Op<"make_double", [Pure, Elementwise,
    Scalarizable, SameTypeOperands,
    HLSLRes_Reshaped<"low", "result", "getF64Type">]> {
  let summary = "`asdouble`, without 64-bit integers";
  let arguments = (ins HLSLRes_Words:$low, HLSLRes_Words:$high);
  let results = (outs HLSLRes_Floats:$result);
  let assemblyFormat = "$low `,` $high attr-dict `:` type($low)";
}

def HLSLRes_SplitDoubleOp : HLSLRes_Op<"split_double", [Pure, Elementwise,
    Scalarizable, HLSLRes_Reshaped<"value", "low", "getI32Type">,
    HLSLRes_Reshaped<"value", "high", "getI32Type">]> {
  let summary = "`asuint` of a double, without 64-bit integers";
  let arguments = (ins AnyTypeOf<[F64, FixedVectorOfRankAndType<[1], [F64]>]>:$value);
  let results = (outs HLSLRes_Words:$low, HLSLRes_Words:$high);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

#endif // HLSLRES_DIALECT_HLSLRES_MATHOPS_TD
