// Which semantic is legal at which point of which stage, and what it is there
// on each target.

#ifndef HLSLRES_DIALECT_HLSLRES_SYSTEMVALUES_H
#define HLSLRES_DIALECT_HLSLRES_SYSTEMVALUES_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"

namespace mlir::hlslres {

/// A place where a stage exchanges values with the pipeline.
enum class SignaturePoint {
  VertexIn,
  VertexOut,
  HullIn,
  HullVertexIn,
  HullVertexOut,
  HullPatchOut,
  DomainIn,
  DomainVertexIn,
  DomainOut,
  GeometryIn,
  GeometryVertexIn,
  GeometryOut,
  PixelIn,
  PixelOut,
  ComputeIn,
  MeshIn,
  MeshVertexOut,
  MeshPrimitiveOut,
  AmplificationIn,
};

/// Whether the stage runs in groups of threads that share memory.
inline bool hasThreadGroups(Stage stage) {
  return stage == Stage::Compute || stage == Stage::Mesh ||
         stage == Stage::Amplification;
}

inline bool isRayStage(Stage stage) { return stage >= Stage::RayGeneration; }

/// Such as "a pixel shader" or "an anyhit shader".
std::string describeShader(Stage stage);

/// Nothing if the stage has no such signature.
std::optional<SignaturePoint> getSignaturePoint(Stage stage, bool isInput,
                                                std::optional<Rate> rate = {});

/// How Direct3D treats a semantic at one point. The table shows the letters.
enum class SemanticRole : char {
  Refused = '-',
  /// Plain data, which takes a location in Vulkan.
  User = 'u',
  System = 's',
  /// Made by the hardware, not by the stage before.
  Generated = 'g',
  Distance = 'd',
  TessFactor = 'f',
  Target = 't',
  /// An element without a register.
  Unpacked = 'n',
  /// No element: an operation of its own reads it.
  Absent = 'a',
};

struct SemanticInfo {
  enum Scalars { Any, Floats, Integers, Words };
  /// The type of Vulkan's built-in.
  enum Shape {
    Other,
    Bool,
    Word,
    WordArray,
    Float,
    Float3,
    Float4,
    Distances,
    Edges,
    Insides,
  };

  Semantic semantic;
  /// As Direct3D spells it.
  llvm::StringLiteral name;
  /// A letter for each point; spaces part the stages.
  llvm::StringLiteral roles;
  Scalars scalars;
  unsigned minColumns, maxColumns;
  /// DXIL's number, or -1 if only Vulkan has it; then that of a container.
  int dxilKind;
  unsigned containerKind;
  /// SPIR-V's number, or -1; then that of a pixel shader's input, if another.
  int builtIn, pixelBuiltIn;
  Shape shape;
  /// Set if `hlslres.system_value` reads it.
  std::optional<SystemValue> systemValue = {};

  SemanticRole getRole(SignaturePoint point) const;
  /// Nothing where it takes a location, or is refused.
  std::optional<uint32_t> getBuiltIn(SignaturePoint point) const;
};

ArrayRef<SemanticInfo> getSemanticTable();
const SemanticInfo &getSemanticInfo(Semantic semantic);

/// By a name without its index, in any letter case. Null for an unknown name
/// that starts with `SV_`.
const SemanticInfo *findSemantic(StringRef name);

/// By SPIR-V's number; null if there is none.
const SemanticInfo *findBuiltIn(uint32_t builtIn);

/// Parts "TEXCOORD1" into its name and its index.
std::pair<StringRef, uint32_t> splitSemantic(StringRef semantic);

} // namespace mlir::hlslres

#endif // HLSLRES_DIALECT_HLSLRES_SYSTEMVALUES_H
