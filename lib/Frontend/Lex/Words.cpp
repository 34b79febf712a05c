// Which spellings are keywords.

#include "Words.h"

#include "llvm/ADT/StringSwitch.h"

namespace mlir::hlslres::frontend {

static Keyword findKeyword(StringRef text) {
  using K = Keyword;
  if (text.equals_insensitive("technique") || text == "technique10" ||
      text == "technique11")
    return K::Technique;
  // clang-format off
  return llvm::StringSwitch<K>(text)
      .Case("break", K::Break).Case("case", K::Case).Case("cbuffer", K::CBuffer)
      .Case("class", K::Class).Case("continue", K::Continue)
      .Case("__decltype", K::Decltype)
      .Case("default", K::Default).Case("discard", K::Discard).Case("do", K::Do)
      .Case("else", K::Else).Case("enum", K::Enum).Case("false", K::False)
      .Case("for", K::For).Case("if", K::If).Case("interface", K::Interface)
      .Case("namespace", K::Namespace).Case("operator", K::Operator)
      .Case("packoffset", K::PackOffset).Case("register", K::Register)
      .Case("return", K::Return).Case("sampler_state", K::SamplerBlock)
      .Case("sizeof", K::Sizeof).Case("_Static_assert", K::StaticAssert)
      .Case("struct", K::Struct).Case("switch", K::Switch)
      .Case("tbuffer", K::TBuffer).Case("template", K::Template)
      .Case("this", K::This).Case("true", K::True).Case("typename", K::Typename)
      .Case("using", K::Using).Case("while", K::While)
      .Cases({"catch", "char", "const_cast", "delete", "dynamic_cast", "explicit",
              "friend", "goto", "long", "mutable", "new", "private", "protected"},
             K::Reserved)
      .Cases({"public", "reinterpret_cast", "short", "signed", "static_cast",
              "throw", "try", "union", "virtual"}, K::Reserved)
      .Default(K::None);
  // clang-format on
}

static Specifiers findReservedSpecifier(StringRef text) {
  using S = Specifiers;
  // clang-format off
  return llvm::StringSwitch<S>(text)
      .Case("const", S::Const).Case("static", S::Static).Case("extern", S::Extern)
      .Case("uniform", S::Uniform).Case("groupshared", S::Groupshared)
      .Case("volatile", S::Volatile).Case("inline", S::Inline)
      .Case("export", S::Export).Case("typedef", S::Typedef)
      .Case("in", S::In).Case("out", S::Out).Case("inout", S::In | S::Out)
      .Case("row_major", S::RowMajor).Case("column_major", S::ColumnMajor)
      .Case("unorm", S::Unorm).Case("snorm", S::Snorm)
      .Case("unsigned", S::Unsigned).Case("centroid", S::Centroid)
      .Case("nointerpolation", S::NoInterpolation)
      .Case("noperspective", S::NoPerspective)
      .Default(S::None);
  // clang-format on
}

static Specifiers findContextualSpecifier(StringRef text) {
  using S = Specifiers;
  return llvm::StringSwitch<S>(text)
      .Case("precise", S::Precise)
      .Case("globallycoherent", S::Coherent)
      .Case("linear", S::Linear)
      .Case("sample", S::Sample)
      .Cases({"shared", "center"}, S::Idle)
      .Case("point", S::Point)
      .Case("line", S::Line)
      .Case("triangle", S::Triangle)
      .Case("lineadj", S::LineAdjacent)
      .Case("triangleadj", S::TriangleAdjacent)
      .Case("indices", S::Indices)
      .Case("vertices", S::Vertices)
      .Case("primitives", S::Primitives)
      .Case("payload", S::Payload)
      .Default(S::None);
}

const Word *Words::get(StringRef text) {
  uint32_t hash = decltype(known)::hash(text);
  auto [entry, isNew] = known.try_emplace_with_hash(text, hash);
  Word &word = entry->second;
  if (!isNew)
    return &word;
  word.text = entry->first();
  word.hash = hash;
  word.number = known.size() - 1;
  word.specifier = findReservedSpecifier(text);
  word.keyword = word.specifier == Specifiers::None ? findKeyword(text)
                                                    : Keyword::Specifier;
  if (word.keyword == Keyword::None)
    word.specifier = findContextualSpecifier(text);
  return &word;
}

} // namespace mlir::hlslres::frontend
