// Compiles a shader for a C caller.

#include "HLSLRes-c/Compile.h"

#include "HLSLRes/Driver/Driver.h"

using namespace mlir;

struct HlslresBinary {
  std::string bytes;
};

static HlslresSeverity wrap(DiagnosticSeverity severity) {
  switch (severity) {
  case DiagnosticSeverity::Error:
    return HlslresSeverityError;
  case DiagnosticSeverity::Warning:
    return HlslresSeverityWarning;
  case DiagnosticSeverity::Note:
    return HlslresSeverityNote;
  case DiagnosticSeverity::Remark:
    return HlslresSeverityRemark;
  }
  llvm_unreachable("unknown severity");
}

uint32_t hlslresGetApiVersion() { return HLSLRES_API_VERSION; }

HlslresBinary *hlslresCompile(const char *name, const void *source, size_t size,
                              const char *const *flags, size_t numFlags,
                              HlslresDiagnosticCallback callback,
                              void *userData) {
  hlslres::DriverHost host;
  host.report = [&](const hlslres::Message &message) {
    if (callback)
      callback(wrap(message.severity), message.file.c_str(), message.line,
               message.column, message.text.c_str(), userData);
  };
  if (!name || !*name || (size && !source) || (numFlags && !flags) ||
      llvm::is_contained(ArrayRef(flags, numFlags), nullptr)) {
    hlslres::Message error;
    error.text = "hlslresCompile needs a name, and no null source or flag";
    host.report(error);
    return nullptr;
  }
  FailureOr<std::string> bytes = hlslres::compileFromMemory(
      {StringRef(static_cast<const char *>(source), size), name},
      std::vector<std::string>(flags, flags + numFlags), host);
  return succeeded(bytes) ? new HlslresBinary{std::move(*bytes)} : nullptr;
}

const void *hlslresBinaryGetData(const HlslresBinary *binary) {
  return binary->bytes.data();
}

size_t hlslresBinaryGetSize(const HlslresBinary *binary) {
  return binary->bytes.size();
}

void hlslresBinaryDestroy(HlslresBinary *binary) { delete binary; }
