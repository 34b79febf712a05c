// A Vulkan pipeline cannot run a vertex or a pixel shader alone. These add the
// stage that it lacks, as HLSL, and what that stage needs of the job.

#ifndef HLSLRES_TWIN_COMPANIONS_H
#define HLSLRES_TWIN_COMPANIONS_H

#include "Reflection.h"
#include "Stage.h"

namespace twin {

/// Where a job leaves one output of the shader.
struct Observation {
  std::string place;
  Scalar type;
  /// An index into the job's resources, and a byte of that one's data.
  size_t resource, offset;
};

struct Companion {
  llvm::StringRef stage;
  std::string source;
  std::vector<Observation> observations;
};

/// A geometry shader that stores each vertex in a buffer.
Companion catchVertices(const Shader &container, const Reflection &reflection,
                        const Inputs &inputs, Job &job);

/// A vertex shader whose one triangle covers the targets.
Companion feedPixels(const Shader &container, const Reflection &reflection,
                     const Inputs &inputs, Job &job);

} // namespace twin

#endif // HLSLRES_TWIN_COMPANIONS_H
