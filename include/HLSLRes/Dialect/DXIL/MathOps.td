// dx.op calls that compute on scalars.

#ifndef HLSLRES_DIALECT_DXIL_MATHOPS_TD
#define HLSLRES_DIALECT_DXIL_MATHOPS_TD

include "HLSLRes/Dialect/DXIL/OpBase.td"

class DXIL_SameTypeOp<string mnemonic, int opcode, string opClass, string types,
                      string doc, DXIL_Behaviour behaviour = DXIL_Pure>
    : DXIL_Op<mnemonic, opcode, opClass, behaviour, [SameOperandsAndResultType]> {
  let summary = doc;
  let overloads = types;
  let results = (outs DXIL_Scalar:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

class DXIL_UnaryOp<string mnemonic, int opcode, string doc,
                   string types = "f16 f32">
    : DXIL_SameTypeOp<mnemonic, opcode, "unary", types, doc> {
  let arguments = (ins DXIL_Scalar:$value);
}

def DXIL_FAbsOp : DXIL_UnaryOp<"fabs", 6, "Absolute value", "f16 f32 f64">;
def DXIL_SaturateOp : DXIL_UnaryOp<"saturate", 7, "Clamp to 0..1", "f16 f32 f64">;
def DXIL_CosOp : DXIL_UnaryOp<"cos", 12, "Cosine">;
def DXIL_SinOp : DXIL_UnaryOp<"sin", 13, "Sine">;
def DXIL_TanOp : DXIL_UnaryOp<"tan", 14, "Tangent">;
def DXIL_AcosOp : DXIL_UnaryOp<"acos", 15, "Arc cosine">;
def DXIL_AsinOp : DXIL_UnaryOp<"asin", 16, "Arc sine">;
def DXIL_AtanOp : DXIL_UnaryOp<"atan", 17, "Arc tangent">;
def DXIL_CoshOp : DXIL_UnaryOp<"cosh", 18, "Hyperbolic cosine">;
def DXIL_SinhOp : DXIL_UnaryOp<"sinh", 19, "Hyperbolic sine">;
def DXIL_TanhOp : DXIL_UnaryOp<"tanh", 20, "Hyperbolic tangent">;
def DXIL_Exp2Op : DXIL_UnaryOp<"exp2", 21, "Power of two">;
def DXIL_FracOp : DXIL_UnaryOp<"frac", 22, "Fractional part">;
def DXIL_Log2Op : DXIL_UnaryOp<"log2", 23, "Logarithm to base two">;
def DXIL_SqrtOp : DXIL_UnaryOp<"sqrt", 24, "Square root">;
def DXIL_RsqrtOp : DXIL_UnaryOp<"rsqrt", 25, "Reciprocal square root">;
def DXIL_RoundEvenOp : DXIL_UnaryOp<"round_even", 26, "Round to nearest even">;
def DXIL_FloorOp : DXIL_UnaryOp<"floor", 27, "Round down">;
def DXIL_CeilOp : DXIL_UnaryOp<"ceil", 28, "Round up">;
def DXIL_TruncOp : DXIL_UnaryOp<"trunc", 29, "Round toward zero">;
def DXIL_ReverseBitsOp
    : DXIL_UnaryOp<"reverse_bits", 30, "Reverse the bits", "i16 i32 i64">;

class DXIL_QueryOp<string mnemonic, int opcode, string opClass, string types,
                   Type result, string doc>
    : DXIL_Op<mnemonic, opcode, opClass, DXIL_Pure> {
  let summary = doc;
  let overloads = types;
  let overloadOperand = 0;
  let arguments = (ins DXIL_Scalar:$value);
  let results = (outs result:$result);
}
class DXIL_ClassifyOp<string mnemonic, int opcode, string doc>
    : DXIL_QueryOp<mnemonic, opcode, "isSpecialFloat", "f16 f32", I1, doc>;
class DXIL_BitsOp<string mnemonic, int opcode, string doc>
    : DXIL_QueryOp<mnemonic, opcode, "unaryBits", "i16 i32 i64", I32, doc>;

def DXIL_IsNaNOp : DXIL_ClassifyOp<"is_nan", 8, "Test for NaN">;
def DXIL_IsInfOp : DXIL_ClassifyOp<"is_inf", 9, "Test for an infinity">;
def DXIL_IsFiniteOp : DXIL_ClassifyOp<"is_finite", 10, "Test for a finite number">;
def DXIL_IsNormalOp : DXIL_ClassifyOp<"is_normal", 11, "Test for a normal number">;
def DXIL_CountBitsOp : DXIL_BitsOp<"count_bits", 31, "Number of set bits">;
def DXIL_FirstBitLowOp
    : DXIL_BitsOp<"first_bit_low", 32, "Clear bits below the lowest set one, or -1">;
def DXIL_FirstBitHighOp : DXIL_BitsOp<"first_bit_high", 33,
    "Clear bits above the highest set one, or -1">;
def DXIL_FirstBitSignedHighOp : DXIL_BitsOp<"first_bit_signed_high", 34,
    "Bits above the highest that differs from the sign, or -1">;

class DXIL_BinaryOp<string mnemonic, int opcode, string types, string doc>
    : DXIL_SameTypeOp<mnemonic, opcode, "binary", types, doc> {
  let arguments = (ins DXIL_Scalar:$a, DXIL_Scalar:$b);
}

def DXIL_FMaxOp : DXIL_BinaryOp<"fmax", 35, "f16 f32 f64", "Maximum, ignoring NaN">;
def DXIL_FMinOp : DXIL_BinaryOp<"fmin", 36, "f16 f32 f64", "Minimum, ignoring NaN">;
def DXIL_SMaxOp : DXIL_BinaryOp<"smax", 37, "i16 i32 i64", "Signed maximum">;
def DXIL_SMinOp : DXIL_BinaryOp<"smin", 38, "i16 i32 i64", "Signed minimum">;
def DXIL_UMaxOp : DXIL_BinaryOp<"umax", 39, "i16 i32 i64", "Unsigned maximum">;
def DXIL_UMinOp : DXIL_BinaryOp<"umin", 40, "i16 i32 i64", "Unsigned minimum">;

let arguments = (ins DXIL_Scalar:$a, DXIL_Scalar:$b, DXIL_Scalar:$c) in {
  def DXIL_FMadOp : DXIL_SameTypeOp<"fmad", 46, "tertiary", "f16 f32 f64",
      "Multiply and add, fused or not">;
  let flag = "DoubleExtensions" in
  def DXIL_FmaOp
      : DXIL_SameTypeOp<"fma", 47, "tertiary", "f64", "Fused multiply and add">;
  let flag = "MaskedDifferences" in
  def DXIL_MsadOp : DXIL_SameTypeOp<"msad", 50, "tertiary", "i32",
      "Adds the distances of bytes to a sum, where the first is not zero">;
}

class DXIL_DotOp<int n> : DXIL_SameTypeOp<"dot" # n, !add(52, n), "dot" # n,
    "f16 f32", "Dot product: one vector's components, then the other's"> {
  let arguments = !dag(ins, !listsplat(DXIL_Scalar, !mul(2, n)),
      !foreach(i, !range(!mul(2, n)), !if(!lt(i, n), "a" # i, "b" # !sub(i, n))));
}

def DXIL_Dot2Op : DXIL_DotOp<2>;
def DXIL_Dot3Op : DXIL_DotOp<3>;
def DXIL_Dot4Op : DXIL_DotOp<4>;

class DXIL_PackedDotOp<string mnemonic, int opcode, string bytes>
    : DXIL_Op<mnemonic, opcode, "dot4AddPacked", DXIL_Pure> {
  let summary = "Adds the dot product of two words of " # bytes # " bytes";
  let overloads = "i32";
  let minor = 4;
  let arguments = (ins I32:$sum, I32:$a, I32:$b);
  let results = (outs I32:$result);
}

def DXIL_Dot4AddI8Op : DXIL_PackedDotOp<"dot4_add_i8", 163, "signed">;
def DXIL_Dot4AddU8Op : DXIL_PackedDotOp<"dot4_add_u8", 164, "unsigned">;

def DXIL_MakeDoubleOp : DXIL_Op<"make_double", 101, "makeDouble", DXIL_Pure> {
  let summary = "A double from its two words";
  let overloads = "f64";
  let arguments = (ins I32:$low, I32:$high);
  let results = (outs F64:$result);
}

def DXIL_SplitDoubleOp : DXIL_QueryOp<"split_double", 102, "splitDouble", "f64",
    DXIL_Struct<"splitdouble">, "The two words of a double">;

def DXIL_F32ToF16Op : DXIL_Op<"f32_to_f16", 130, "legacyF32ToF16", DXIL_Pure> {
  let summary = "Narrows to a half in a word's low bits";
  let arguments = (ins F32:$value);
  let results = (outs I32:$result);
}

def DXIL_F16ToF32Op : DXIL_Op<"f16_to_f32", 131, "legacyF16ToF32", DXIL_Pure> {
  let summary = "Widens the half in a word's low bits";
  let arguments = (ins I32:$value);
  let results = (outs F32:$result);
}

#endif // HLSLRES_DIALECT_DXIL_MATHOPS_TD
