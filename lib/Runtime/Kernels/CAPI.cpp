// Launches a kernel for a C caller.

#include "HLSLRes-c/Launch.h"

#include "Runtime.h"

using namespace llvm;
using namespace runner;

struct HlslresKernel {
  std::unique_ptr<Kernel> kernel;
};

static bool succeeds(Error error, HlslresDiagnosticCallback callback,
                     void *userData) {
  if (!error)
    return true;
  std::string message = toString(std::move(error));
  if (callback)
    callback(HlslresSeverityError, "", 0, 0, message.c_str(), userData);
  return false;
}

HlslresKernel *hlslresKernelCreate(const void *spirv, size_t size,
                                   const char *reflection,
                                   HlslresDiagnosticCallback callback,
                                   void *userData) {
  std::unique_ptr<Kernel> kernel;
  auto create = [&](Runtime &runtime) -> Error {
    if (!spirv || !reflection)
      return createStringError("a kernel needs its SPIR-V and its reflection");
    Expected<json::Value> parsed = json::parse(reflection);
    if (!parsed)
      return parsed.takeError();
    return Kernel::create(runtime.getDevice(),
                          {static_cast<const char *>(spirv), size}, *parsed)
        .moveInto(kernel);
  };
  if (!succeeds(Runtime::with(create), callback, userData))
    return nullptr;
  return new HlslresKernel{std::move(kernel)};
}

int hlslresKernelLaunch(const HlslresKernel *kernel, const uint32_t *groups,
                        size_t count, const char *const *names,
                        void *const *buffers, const size_t *sizes,
                        HlslresDiagnosticCallback callback, void *userData) {
  auto launch = [&](Runtime &runtime) -> Error {
    if (!kernel || !groups || (count && !(names && buffers && sizes)) ||
        is_contained(ArrayRef(names, count), nullptr))
      return createStringError("a launch takes no null kernel, list or name");
    StringMap<Span> memory;
    for (size_t index = 0; index < count; ++index)
      if (buffers[index])
        memory[names[index]] = {static_cast<char *>(buffers[index]),
                                sizes[index]};
    if (Error error = runtime.launch(*kernel->kernel,
                                     {groups[0], groups[1], groups[2]}, memory))
      return error;
    return runtime.finish();
  };
  return succeeds(Runtime::with(launch), callback, userData);
}

void hlslresKernelDestroy(HlslresKernel *kernel) { delete kernel; }
