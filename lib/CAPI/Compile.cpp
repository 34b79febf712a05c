// Compiles a shader for a C caller.

#include "HLSLRes-c/Compile.h"

#include "Diagnostics.h"
#include "HLSLRes/InitAll.h"
#include "mlir/Transforms/Passes.h"

#include <mutex>

using namespace mlir;

struct HlslresBinary {
  std::string bytes, reflection;
};

uint32_t hlslresGetApiVersion() { return HLSLRES_API_VERSION; }

/// Calls `make` with the source and a host that reports to `callback`.
static HlslresBinary *
makeBinary(const char *name, const void *source, size_t size, bool hasNull,
           HlslresDiagnosticCallback callback, void *userData,
           function_ref<FailureOr<std::string>(llvm::MemoryBufferRef,
                                               const hlslres::DriverHost &)>
               make) {
  hlslres::DriverHost host;
  host.report = [&](const hlslres::Message &message) {
    hlslres::passOn(message, callback, userData);
  };
  if (!name || !*name || (size && !source) || hasNull) {
    hlslres::Message error;
    error.text = "the call needs a name, and no null source, flag or pipeline";
    host.report(error);
    return nullptr;
  }
  FailureOr<std::string> bytes =
      make({StringRef(static_cast<const char *>(source), size), name}, host);
  return succeeded(bytes) ? new HlslresBinary{std::move(*bytes)} : nullptr;
}

static HlslresBinary *compileSource(const char *name, const void *source,
                                    size_t size, const char *const *flags,
                                    size_t numFlags,
                                    HlslresDiagnosticCallback callback,
                                    void *userData, std::string *reflection) {
  bool hasNull = (numFlags && !flags) ||
                 llvm::is_contained(ArrayRef(flags, numFlags), nullptr);
  return makeBinary(name, source, size, hasNull, callback, userData,
                    [&](auto input, auto &host) {
                      return hlslres::compileFromMemory(
                          input,
                          std::vector<std::string>(flags, flags + numFlags),
                          host, reflection);
                    });
}

HlslresBinary *hlslresCompile(const char *name, const void *source, size_t size,
                              const char *const *flags, size_t numFlags,
                              HlslresDiagnosticCallback callback,
                              void *userData) {
  return compileSource(name, source, size, flags, numFlags, callback, userData,
                       /*reflection=*/nullptr);
}

HlslresBinary *hlslresCompileAndReflect(const char *name, const void *source,
                                        size_t size, const char *const *flags,
                                        size_t numFlags,
                                        HlslresDiagnosticCallback callback,
                                        void *userData) {
  std::string reflection;
  HlslresBinary *binary = compileSource(name, source, size, flags, numFlags,
                                        callback, userData, &reflection);
  if (binary)
    binary->reflection = std::move(reflection);
  return binary;
}

HlslresBinary *hlslresRunPipeline(const char *name, const void *source,
                                  size_t size, const char *pipeline,
                                  HlslresDiagnosticCallback callback,
                                  void *userData) {
  static std::once_flag once;
  std::call_once(once, [] {
    hlslres::registerPasses();
    registerTransformsPasses();
  });
  return makeBinary(name, source, size, !pipeline, callback, userData,
                    [&](auto input, auto &host) {
                      return hlslres::runPipelineOnText(input, pipeline, host);
                    });
}

const char *hlslresBinaryGetReflection(const HlslresBinary *binary) {
  return binary->reflection.c_str();
}

const void *hlslresBinaryGetData(const HlslresBinary *binary) {
  return binary->bytes.data();
}

size_t hlslresBinaryGetSize(const HlslresBinary *binary) {
  return binary->bytes.size();
}

void hlslresBinaryDestroy(HlslresBinary *binary) { delete binary; }
