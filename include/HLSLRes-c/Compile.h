/* Compiles a shader that is in memory. Link HLSLRes::C; MLIR is not needed.
 *
 * The C API only grows, and each function names the version that brought it.
 * Any number of threads may call these functions at once. */

#ifndef HLSLRES_C_COMPILE_H
#define HLSLRES_C_COMPILE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The version of these headers. */
#define HLSLRES_API_VERSION 3

/* NOLINTBEGIN(modernize-use-using) */

typedef enum HlslresSeverity {
  HlslresSeverityError = 0,
  HlslresSeverityWarning = 1,
  /** More about the diagnostic before it. */
  HlslresSeverityNote = 2,
  HlslresSeverityRemark = 3
} HlslresSeverity;

/** Runs on the thread that compiles. The strings last until it returns. Where
 *  the place is not known, `file` is empty and the numbers are 0. */
typedef void (*HlslresDiagnosticCallback)(HlslresSeverity severity,
                                          const char *file, uint32_t line,
                                          uint32_t column, const char *message,
                                          void *userData);

/** The bytes of a compiled shader. */
typedef struct HlslresBinary HlslresBinary;

/* NOLINTEND(modernize-use-using) */

/** The version of the library that is running. Since version 1. */
uint32_t hlslresGetApiVersion(void);

/** Compiles `source`, which needs no terminator, as hlslres-compile would a
 *  file called `name`: its extension tells the language, diagnostics show it,
 *  and includes are looked for beside it. `flags` are that tool's, but for
 * those that name an input or output file. `callback` may be null.
 *
 *  Returns what -Fo would hold, or null after at least one error. Since
 *  version 1. */
HlslresBinary *hlslresCompile(const char *name, const void *source, size_t size,
                              const char *const *flags, size_t numFlags,
                              HlslresDiagnosticCallback callback,
                              void *userData);

/** As hlslresCompile, for a result that has its reflection too. Since
 *  version 2. */
HlslresBinary *hlslresCompileAndReflect(const char *name, const void *source,
                                        size_t size, const char *const *flags,
                                        size_t numFlags,
                                        HlslresDiagnosticCallback callback,
                                        void *userData);

/** Runs passes on MLIR text or bytecode. `pipeline` is as hlslres-opt's
 *  --pass-pipeline, of our passes and MLIR's general ones. Returns the text of
 *  the module, or null after at least one error. Since version 2. */
HlslresBinary *hlslresRunPipeline(const char *name, const void *source,
                                  size_t size, const char *pipeline,
                                  HlslresDiagnosticCallback callback,
                                  void *userData);

/** What -Fre would hold, with a terminator; empty unless `binary` is from
 *  hlslresCompileAndReflect. Since version 2. */
const char *hlslresBinaryGetReflection(const HlslresBinary *binary);

/** The data is aligned for SPIR-V's words, and lasts as long as `binary`. Since
 *  version 1. */
const void *hlslresBinaryGetData(const HlslresBinary *binary);
size_t hlslresBinaryGetSize(const HlslresBinary *binary);

/** Takes null too. Since version 1. */
void hlslresBinaryDestroy(HlslresBinary *binary);

#ifdef __cplusplus
}
#endif

#endif /* HLSLRES_C_COMPILE_H */
