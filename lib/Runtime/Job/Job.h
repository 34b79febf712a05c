// What a shader is run with, and what it must leave behind. The text form is
// described in docs/running.md.

#ifndef HLSLRES_LIB_RUNTIME_JOB_JOB_H
#define HLSLRES_LIB_RUNTIME_JOB_JOB_H

#include "Scene.h"
#include "Values.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

#include <array>
#include <vector>

namespace runner {

/// Prints an error and ends the process with status 1.
[[noreturn]] void fail(const llvm::Twine &message);

std::string readFile(llvm::StringRef path);

struct ShaderFile {
  bool isSPIRV() const {
    return llvm::StringRef(bytes).starts_with("\x03\x02\x23\x07");
  }
  bool isContainer() const {
    return llvm::StringRef(bytes).starts_with("DXBC");
  }

  std::string name, bytes;
};

enum class Kind {
  StructuredBuffer,
  RawBuffer,
  TypedBuffer,
  ConstantBuffer,
  PushConstants,
  ShaderRecord,
  AccelerationStructure,
  Texture,
  Sampler,
  RenderTarget,
  VertexBuffer
};

struct Shape {
  unsigned dimensions = 2;
  bool isArray = false, isCube = false, isMultisampled = false;
};

/// The enumerators are in Vulkan's order.
struct SamplerState {
  enum Filter { Nearest, Linear };
  enum Address { Repeat, Mirror, Clamp, Border, MirrorOnce };
  enum Comparison {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always
  };

  Filter minFilter = Nearest, magFilter = Nearest, mipFilter = Nearest;
  std::array<Address, 3> address{Clamp, Clamp, Clamp};
  std::optional<Comparison> comparison;
  float minLod = 0, maxLod = 1000, bias = 0;
};

/// A resource, or one element of an array of resources.
struct Resource {
  std::string name;
  Kind kind;
  bool isWritable = false;
  uint32_t element = 0;

  /// `t`, `u`, `b` or `s`; `h` for a descriptor heap.
  char registerClass = 0;
  uint32_t firstRegister = 0, space = 0;
  uint32_t binding = 0, set = 0;
  std::optional<uint32_t> counterBinding;
  /// Of a vertex buffer or a render target.
  uint32_t location = 0;

  Format format;
  Shape shape;
  std::array<uint32_t, 3> size{1, 1, 1};
  /// A cube counts as six layers.
  uint32_t layers = 1, mips = 1, samples = 1;
  SamplerState sampler;

  /// A texture holds level after level, each with all its layers. A
  /// multisampled one holds a single texel per layer, which fills that layer.
  std::string data;
  /// Every sample of a multisampled texture, once the executor has used it.
  std::string sampleData;
  /// Of a tiled buffer, only this much of the start has memory.
  uint32_t mappedBytes = UINT32_MAX;
  std::string counter = std::string(4, '\0');
  /// The resource whose data starts with this buffer's Vulkan address.
  std::string addressHolder;
  std::vector<Instance> instances;

  uint32_t getExtent(unsigned axis, uint32_t mip) const {
    return std::max(size[axis] >> mip, 1u);
  }
  /// Where a level starts in `data`; `mips` gives the end.
  size_t getLevelOffset(uint32_t mip) const;
};

struct Number {
  Scalar type;
  /// Empty where any value will do.
  std::optional<uint64_t> bits;
};

/// An `expect` line, or a `print` line if there is a `printAs`.
struct Check {
  std::string place, resource;
  bool isCounter = false;
  std::vector<Number> numbers;
  double tolerance = 0;
  std::optional<Scalar> printAs;
};

/// A binding of an explicit Vulkan pipeline layout, or without a `type` a
/// range of push constants.
struct LayoutEntry {
  std::string type, stages;
  uint32_t set = 0, binding = 0, count = 1, offset = 0, size = 0;
};

enum class Work { Dispatch, Draw, Meshes, Rays };

struct Job {
  bool has(llvm::StringRef stage) const {
    return llvm::is_contained(stages, stage);
  }

  Work work = Work::Dispatch;
  /// The shaders that it takes, by the first word of their profiles.
  std::vector<llvm::StringRef> stages{"cs"};
  /// Of threads, or the number of rays.
  std::array<uint32_t, 3> groups{1, 1, 1};
  /// A draw is a list of primitives or patches of this many vertices each.
  uint32_t vertices = 0, primitiveSize = 3;
  std::vector<Geometry> geometries;
  ShaderTables rays;
  uint32_t waveSize = 32;
  /// Whether the executor runs groups, waves and lanes from last to first.
  bool isBackwards = false;
  /// Whether a resource's index may differ between lanes without its mark.
  bool allowsUnmarkedIndices = false;
  std::vector<Resource> resources;
  std::vector<std::pair<uint32_t, std::string>> specializations;
  std::vector<LayoutEntry> layout;
  std::vector<Check> checks;
};

/// Reads a word such as `RWTexture2D`, and gives `resource` its shape.
std::optional<Kind> parseKind(llvm::StringRef word, Resource &resource);

/// Reads a job, less the lines that are marked for another API than `api`.
Job parseJob(llvm::StringRef path, llvm::StringRef api);

/// Writes a texture's or a render target's first image as a PNG file.
void writeImage(const Resource &resource, llvm::StringRef path);

struct JobRunner {
  /// Serves the command line `JOB SHADER... [-- JOB SHADER...]...` and returns
  /// the exit status. A job alone is its own shader.
  int runAll(llvm::ArrayRef<llvm::StringRef> arguments) const;

  llvm::StringRef api;
  /// Gets a shader for each of the job's stages.
  llvm::function_ref<void(Job &, llvm::ArrayRef<llvm::StringRef>)> run;
  /// Each is a resource's name and a file.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> images;
  /// Whether `run` itself has something to say.
  bool isTimed = false;
};

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_JOB_JOB_H
