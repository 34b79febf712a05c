// Runs a whole command line for a C caller.

#include "HLSLRes-c/Build.h"

#include "Diagnostics.h"

using namespace mlir;
using hlslres::OutputKind;

static_assert(int(OutputKind::PrivateData) == HlslresOutputPrivateData,
              "both enumerations have one order");

struct HlslresBuild : hlslres::Build {
  const Output *find(HlslresOutput kind) const {
    auto found = outputs.find(OutputKind(kind));
    return found == outputs.end() ? nullptr : &found->second;
  }

  bool hasSucceeded = false;
  std::string messages;
};

HlslresBuild *hlslresBuild(const void *source, size_t size,
                           const char *const *arguments, size_t numArguments,
                           HlslresIncludeCallback include,
                           HlslresDiagnosticCallback diagnostic,
                           void *userData) {
  auto *build = new HlslresBuild;
  llvm::raw_string_ostream messages(build->messages);
  hlslres::DriverHost host;
  host.report = [&](const hlslres::Message &message) {
    message.print(messages);
    hlslres::passOn(message, diagnostic, userData);
  };
  if ((size && !source) || (numArguments && !arguments) ||
      llvm::is_contained(ArrayRef(arguments, numArguments), nullptr)) {
    hlslres::Message error;
    error.text = "the call takes no null source or argument";
    host.report(error);
    return build;
  }
  if (include)
    host.readInclude = [&](StringRef path) -> std::optional<std::string> {
      const void *data = nullptr;
      size_t length = 0;
      if (!include(path.str().c_str(), &data, &length, userData))
        return std::nullopt;
      return StringRef(static_cast<const char *>(data), data ? length : 0)
          .str();
    };
  build->hasSucceeded = succeeded(hlslres::buildFromMemory(
      {static_cast<const char *>(source), size},
      std::vector<std::string>(arguments, arguments + numArguments), host,
      *build));
  return build;
}

int hlslresBuildSucceeded(const HlslresBuild *build) {
  return build->hasSucceeded;
}

const char *hlslresBuildGetMessages(const HlslresBuild *build) {
  return build->messages.c_str();
}

const void *hlslresBuildGetOutput(const HlslresBuild *build,
                                  HlslresOutput output, size_t *size) {
  const HlslresBuild::Output *found = build->find(output);
  if (size)
    *size = found ? found->bytes.size() : 0;
  return found ? found->bytes.c_str() : nullptr;
}

const char *hlslresBuildGetOutputName(const HlslresBuild *build,
                                      HlslresOutput output) {
  const HlslresBuild::Output *found = build->find(output);
  return found ? found->name.c_str() : "";
}

const char *hlslresBuildGetInclude(const HlslresBuild *build, size_t index) {
  return index < build->includes.size() ? build->includes[index].c_str()
                                        : nullptr;
}

void hlslresBuildDestroy(HlslresBuild *build) { delete build; }
