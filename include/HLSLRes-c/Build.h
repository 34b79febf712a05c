/* Runs a whole command line on a source in memory, with the includes from a
 * callback, and keeps every output. Link HLSLRes::C. All since version 3. */

#ifndef HLSLRES_C_BUILD_H
#define HLSLRES_C_BUILD_H

#include "HLSLRes-c/Compile.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */

typedef enum HlslresOutput {
  /** What -Fo would hold. */
  HlslresOutputBinary = 0,
  /** These four come with DXIL, as hlslres-dxc writes them for -Fre, -Frs, -Fsh
   *  and -Fd. A shader may have no root signature; a PDB needs -Zi or -Zs. */
  HlslresOutputReflection = 1,
  HlslresOutputRootSignature = 2,
  HlslresOutputHash = 3,
  HlslresOutputPDB = 4,
  /** These need their flag: -Fc, -Fh, -P and -Fspv. */
  HlslresOutputListing = 5,
  HlslresOutputHeader = 6,
  HlslresOutputPreprocessed = 7,
  HlslresOutputSPIRV = 8,
  /** What hlslres-compile writes for -Fre and -Frs. */
  HlslresOutputReflectionJSON = 9,
  HlslresOutputRootSignatureText = 10,
  /** What would go to standard output for -M, -H or --describe. */
  HlslresOutputReport = 11,
  HlslresOutputPrivateData = 12
} HlslresOutput;

/** Is asked once for each path at which an include is looked for, on the thread
 *  that called hlslresBuild. If a file is there, sets `data` and `size` and
 *  returns 1; the bytes must last until the next call or the build's end. */
typedef int (*HlslresIncludeCallback)(const char *path, const void **data,
                                      size_t *size, void *userData);

typedef struct HlslresBuild HlslresBuild;

/* NOLINTEND(modernize-use-using) */

/** `arguments` are those of hlslres-compile; "--driver-mode=dxc" makes them
 *  hlslres-dxc's. `source` stands in for the input that they name, if any. No
 *  file is written: a flag such as -Fo only names its output. Without
 * `include`, includes are files. `diagnostic` may be null too. Never returns
 * null. */
HlslresBuild *hlslresBuild(const void *source, size_t size,
                           const char *const *arguments, size_t numArguments,
                           HlslresIncludeCallback include,
                           HlslresDiagnosticCallback diagnostic,
                           void *userData);

int hlslresBuildSucceeded(const HlslresBuild *build);

/** All errors and warnings, as the program prints them. This and all other
 *  results last as long as `build`. */
const char *hlslresBuildGetMessages(const HlslresBuild *build);

/** Null if there is no such output, as after a failure. The data is aligned for
 *  SPIR-V's words, and a terminator follows it. `size` may be null. */
const void *hlslresBuildGetOutput(const HlslresBuild *build,
                                  HlslresOutput output, size_t *size);

/** The file that a flag names for the output, or a PDB's own name; else "". */
const char *hlslresBuildGetOutputName(const HlslresBuild *build,
                                      HlslresOutput output);

/** The included files, sorted, also after a failure; null past the last. */
const char *hlslresBuildGetInclude(const HlslresBuild *build, size_t index);

/** Takes null too. */
void hlslresBuildDestroy(HlslresBuild *build);

#ifdef __cplusplus
}
#endif

#endif /* HLSLRES_C_BUILD_H */
