// Hands the driver's messages to a C caller.

#ifndef HLSLRES_LIB_CAPI_DIAGNOSTICS_H
#define HLSLRES_LIB_CAPI_DIAGNOSTICS_H

#include "HLSLRes-c/Compile.h"
#include "HLSLRes/Driver/Driver.h"

namespace mlir::hlslres {

inline HlslresSeverity wrap(DiagnosticSeverity severity) {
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

inline void passOn(const Message &message, HlslresDiagnosticCallback callback,
                   void *userData) {
  if (callback)
    callback(wrap(message.severity), message.file.c_str(), message.line,
             message.column, message.text.c_str(), userData);
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_CAPI_DIAGNOSTICS_H
