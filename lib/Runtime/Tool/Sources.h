// Gets a shader's binary, from a file that holds it or its source.

#ifndef HLSLRES_LIB_RUNTIME_TOOL_SOURCES_H
#define HLSLRES_LIB_RUNTIME_TOOL_SOURCES_H

#include "Runtime/Job/Job.h"

namespace runner {

struct ShaderSources {
  /// `argument` is `FILE` or `FILE:ENTRY`. `stage` starts a profile.
  ShaderFile load(llvm::StringRef argument, llvm::StringRef stage) const;

  /// The path of hlslres-compile. It is a program of its own, so that what runs
  /// a shader shares nothing with what has made it.
  std::string compiler;
  std::vector<llvm::StringRef> flags;
  bool isForVulkan;
};

/// The path of the hlslres-compile that lies beside this program.
std::string findCompiler(const char *argv0);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_TOOL_SOURCES_H
