/* Launches a compute shader on a Vulkan device. Link HLSLRes::VulkanRuntime.
 *
 * Any number of threads may call these functions; they take turns. A failure is
 * told to `callback`, which may be null. All are there since version 2. */

#ifndef HLSLRES_C_LAUNCH_H
#define HLSLRES_C_LAUNCH_H

#include "HLSLRes-c/Compile.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A pipeline on the process's device. */
typedef struct HlslresKernel HlslresKernel; /* NOLINT(modernize-use-using) */

/** Takes what hlslresCompileAndReflect has made with -spirv. Returns null if
 * the device lacks something that the shader needs. */
HlslresKernel *hlslresKernelCreate(const void *spirv, size_t size,
                                   const char *reflection,
                                   HlslresDiagnosticCallback callback,
                                   void *userData);

/** Runs the three numbers of `groups` on copies of `count` buffers, and copies
 *  back those that the shader writes. `names` are those of its reflection; a
 *  counter is `NAME.counter`. Returns 0 after a failure, else 1. */
int hlslresKernelLaunch(const HlslresKernel *kernel, const uint32_t *groups,
                        size_t count, const char *const *names,
                        void *const *buffers, const size_t *sizes,
                        HlslresDiagnosticCallback callback, void *userData);

/** Takes null too. */
void hlslresKernelDestroy(HlslresKernel *kernel);

#ifdef __cplusplus
}
#endif

#endif /* HLSLRES_C_LAUNCH_H */
