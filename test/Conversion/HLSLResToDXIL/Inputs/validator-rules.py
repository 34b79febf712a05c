"""Breaks each of the validator's rules that input can reach past the verifiers, and expects our error."""
import subprocess
import sys
from pathlib import Path

T1 = "!hlslres.texture<Texture1D, f32>"
COHERENT = "!hlslres.structured_buffer<i32, writable|counter|coherent>"
CONSTANTS = '!hlslres.constant_buffer<!hlslres.struct<"C" {a: !hlslres.array<2 x i32>}>>'


def late(value, kind):
    """Makes %k a constant that shows only after the conversion."""
    return f"""
      %k1 = hlslres.spec_constant id 0 default {value} : {kind}
      %k2 = hlslres.spec_constant id 1 default {value} : {kind}
      %is = arith.cmpi ult, %i, %j : i32
      cf.cond_br %is, ^a, ^b(%k1 : {kind})
    ^a:
      hlslres.buffer.store %f, %out[8] : f32, !Out
      cf.br ^b(%k2 : {kind})
    ^b(%k : {kind}):"""


def keep(operation, kind="f32"):
    return f"\n%r = {operation}\nhlslres.buffer.store %r, %out[0] : {kind}, !Out"


def sample(texture, sampler, how, before=""):
    return dict(declarations=f"hlslres.resource @T : {texture} register <0>\n"
                             f"hlslres.resource @S : {sampler} register <0>",
                body=f"{before}\n%t = hlslres.handle_from_binding @T : {texture}"
                     f"\n%s = hlslres.handle_from_binding @S : {sampler}"
                     "\n%c = vector.broadcast %f : f32 to vector<3xf32>"
                     + keep(f"hlslres.texture.sample %t, %s{how} : {texture}, {sampler} -> f32"))


def resource(kind, body=""):
    return dict(declarations=f"hlslres.resource @R : {kind} register <1>",
                body=f"%h = hlslres.handle_from_binding @R : {kind}\n{body}", flags=["--keep-dead-resources"])


def pixel(direction, *variables, body="", flags=()):
    names = ", ".join(f"@v{number}" for number in range(len(variables)))
    return dict(declarations="\n".join(f"hlslres.stage_variable @v{number} {variable}"
                                       for number, variable in enumerate(variables)),
                entry=f"pixel @main {direction} [{names}]", body=body, flags=["-T", "ps_6_6", *flags])


NARROW = ["-enable-16bit-types"]
INFINITY = late("0x7F800000", "f32")
RULES = {
    "a division by the constant 0": dict(body=late(0, "i32") + keep("arith.divui %i, %k : i32", "i32")),
    "the logarithm of a constant infinity": dict(body=INFINITY + keep("math.log2 %k : f32")),
    "the arcsine of a constant infinity": dict(body=INFINITY + keep("math.asin %k : f32")),
    "the arccosine of a constant infinity": dict(body=INFINITY + keep("math.acos %k : f32")),
    "the derivative of a constant infinity": dict(body=INFINITY + keep("hlslres.derivative x coarse %k : f32")),
    "the constant bias of a sample": sample(T1, "!hlslres.sampler", "[%f : f32] bias %k", late(99.0, "f32")),
    "a texel offset must lie": sample(T1, "!hlslres.sampler", "[%f : f32] offset(%k : i32)", late(99, "i32")),
    "cannot compare with samples of a Texture3D": sample(
        "!hlslres.texture<Texture3D, f32>", "!hlslres.sampler<comparison>", "[%c : vector<3xf32>] compare %f"),
    "cannot compare with samples of 'i32'": sample(
        "!hlslres.texture<Texture1D, i32>", "!hlslres.sampler<comparison>", "[%f : f32] compare %f"),
    "out of range for the rows of its constant buffer": resource(
        CONSTANTS, late(7, "i32") + keep(f"hlslres.buffer.load %h[0, %k] : {CONSTANTS} -> i32", "i32")),
    "out of range for its resource": dict(
        declarations="hlslres.resource @A : !Out range 2 register <0>",
        body=late(7, "i32") + "\n%h = hlslres.handle_from_binding @A[%k] range 2 : !Out"
                              "\nhlslres.buffer.store %i, %h[0] : i32, !Out"),
    "out of range for A": pixel("inputs", '"A" 0 : !hlslres.array<2 x f32>',
                                body=late(7, "i32") + keep("hlslres.input.load @v0[%k] : f32")),
    "no 16-bit 'unorm'": resource("!hlslres.typed_buffer<f16, unorm>"),
    "has 2 bytes, which needs -enable-16bit-types": resource("!hlslres.structured_buffer<i16>"),
    "cannot be globallycoherent": resource(
        COHERENT, keep(f"hlslres.buffer.update_counter increment %h : {COHERENT}", "i32")),
    "SV_IsFrontFace0 cannot have type 'i16'": pixel("inputs", '"SV_IsFrontFace" 0 : i16', flags=NARROW),
    "SV_Coverage0 cannot have type 'i16'": pixel("outputs", '"SV_Coverage" 0 : i16', flags=NARROW),
    "needs a semantic of 1 to 64 letters": pixel("inputs", f'"{"A" * 65}" 0 : f32'),
    "has too high an index": pixel("inputs", '"A" 4294967295 : !hlslres.array<2 x f32>'),
    "SV_ViewID0 does not fit": pixel("inputs", '"A" 0 : !hlslres.array<32 x vector<4xf32>>', '"SV_ViewID" 0 : i32',
                                     body=keep("hlslres.input.load @v1 : i32", "i32")),
    "centroid": dict(declarations='hlslres.stage_variable @p "SV_Position" 0 : vector<4xf32>\n'
                                  'hlslres.stage_variable @d "SV_DepthLessEqual" 0 : f32',
                     entry="pixel @main inputs [@p] outputs [@d]", flags=["-T", "ps_6_6"],
                     body="hlslres.output.store %f, @d : f32"),
}


def compile_shader(declarations="", body="", entry="compute @main threads [4, 1, 1]", flags=()):
    source, output = Path(sys.argv[1] + ".mlir"), Path(sys.argv[1] + ".dxil")
    source.write_text(f"""
        !Out = !hlslres.raw_buffer<writable>
        hlslres.resource @Out : !Out register <0, space 9>
        {declarations}
        hlslres.entry_point {entry}
        func.func @main() {{
          %out = hlslres.handle_from_binding @Out : !Out
          %i = hlslres.buffer.load %out[0] : !Out -> i32
          %j = hlslres.buffer.load %out[4] : !Out -> i32
          %f = arith.bitcast %i : i32 to f32
          {body}
          return
        }}""")
    output.unlink(missing_ok=True)
    result = subprocess.run(["hlslres-compile", source, "-T", "cs_6_6", *flags, "-Fo", output],
                            capture_output=True, text=True)
    return result.returncode, output.exists(), result.stderr


assert compile_shader() == (0, True, "")
missed = {message: result for message, shader in RULES.items()
          if (result := compile_shader(**shader))[:2] != (1, False) or message not in result[2]}
assert not missed, "\n".join(f"{message}: {result}" for message, result in missed.items())
