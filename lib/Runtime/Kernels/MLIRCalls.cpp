// The functions that MLIR's lowering of the gpu dialect calls. All streams are
// one queue, so each sees the others' work, and an event has nothing to hold.

#include "Arguments.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstdio>

using namespace llvm;
using namespace runner;

namespace {

/// An entry of the table at the start of an object; see docs/programs.md.
struct Function {
  std::string name;
  uint64_t offset, size;
  std::vector<ArgumentType> arguments;
  json::Value reflection = nullptr;
  /// Made when it is first asked for.
  std::unique_ptr<Kernel> kernel;

  friend bool fromJSON(const json::Value &value, Function &function,
                       json::Path path) {
    json::ObjectMapper fields(value, path);
    if (!fields || !fields.map("name", function.name) ||
        !fields.map("offset", function.offset) ||
        !fields.map("size", function.size) ||
        !fields.map("arguments", function.arguments))
      return false;
    if (const json::Value *found = value.getAsObject()->get("reflection"))
      function.reflection = *found;
    return true;
  }
};

struct Object {
  std::vector<Function> functions;
  StringRef binaries;
};

} // namespace

/// These calls have no way to report a failure.
[[noreturn]] static void giveUp(const Twine &message) {
  std::fflush(stdout);
  std::fprintf(stderr, "hlslres-vulkan-runtime: error: %s\n",
               message.str().c_str());
  std::_Exit(1);
}

static void perform(function_ref<Error(Runtime &)> work) {
  if (Error error = Runtime::with(work))
    giveUp(toString(std::move(error)));
}

static void finishAll() {
  perform([](Runtime &runtime) { return runtime.finish(); });
}

template <typename T>
static void fill(void *target, T value, size_t count) {
  std::vector<T> values(count, value);
  perform([&](Runtime &runtime) {
    return runtime.copy(
        static_cast<char *>(target),
        {reinterpret_cast<char *>(values.data()), count * sizeof value});
  });
}

/// What stands for a stream or an event.
static char token;

extern "C" {

void *mgpuModuleLoad(const char *data, size_t size) {
  auto [table, binaries] = StringRef(data, size).split('\0');
  auto functions = json::parse<std::vector<Function>>(table);
  if (!functions)
    giveUp("a gpu.binary was not made for #hlslres.target: " +
           toString(functions.takeError()));
  return new Object{std::move(*functions), binaries};
}

void *mgpuModuleLoadJIT(const char *, int) {
  giveUp("a gpu.binary was not made for #hlslres.target");
}

void mgpuModuleUnload(void *object) {
  std::unique_ptr<Object> owned(static_cast<Object *>(object));
  if (any_of(owned->functions, [](Function &one) { return bool(one.kernel); }))
    finishAll();
}

void *mgpuModuleGetFunction(void *module, const char *name) {
  auto *object = static_cast<Object *>(module);
  auto function = find_if(object->functions,
                          [&](Function &one) { return one.name == name; });
  if (function == object->functions.end())
    giveUp(Twine("the gpu.binary has no kernel '") + name + "'");
  perform([&](Runtime &runtime) -> Error {
    if (function->kernel)
      return Error::success();
    return Kernel::create(
               runtime.getDevice(),
               object->binaries.substr(function->offset, function->size),
               function->reflection)
        .moveInto(function->kernel);
  });
  return &*function;
}

void mgpuLaunchKernel(void *handle, intptr_t gridX, intptr_t gridY,
                      intptr_t gridZ, intptr_t blockX, intptr_t blockY,
                      intptr_t blockZ, int32_t, void *, void **parameters,
                      void **, size_t numParameters) {
  auto *function = static_cast<Function *>(handle);
  const Kernel &kernel = *function->kernel;
  if (!equal(kernel.threads, std::array{blockX, blockY, blockZ}))
    giveUp(formatv("'{0}' is compiled for groups of {1}x{2}x{3} threads, but "
                   "launched with {4}x{5}x{6}",
                   kernel.name, kernel.threads[0], kernel.threads[1],
                   kernel.threads[2], blockX, blockY, blockZ));
  perform([&](Runtime &runtime) -> Error {
    std::array<int64_t, 3> groups{gridX, gridY, gridZ};
    LaunchMemory memory(kernel);
    if (Error error = memory.add(function->arguments,
                                 ArrayRef(parameters, numParameters), groups))
      return error;
    return runtime.launch(kernel, groups, memory.spans);
  });
}

void *mgpuMemAlloc(uint64_t size, void *, bool isHostShared) {
  void *address = nullptr;
  perform([&](Runtime &runtime) {
    return runtime.allocate(size, isHostShared).moveInto(address);
  });
  return address;
}

void mgpuMemFree(void *address, void *) {
  perform([&](Runtime &runtime) { return runtime.free(address); });
}

void mgpuMemcpy(char *target, char *source, size_t size, void *) {
  perform(
      [&](Runtime &runtime) { return runtime.copy(target, {source, size}); });
}

void mgpuMemset16(void *target, uint16_t value, size_t count, void *) {
  fill(target, value, count);
}
void mgpuMemset32(void *target, uint32_t value, size_t count, void *) {
  fill(target, value, count);
}

// A launch copies the host's memory in and out, registered or not.
void mgpuMemHostRegisterMemRef(int64_t, void *, int64_t) {}
void mgpuMemHostUnregisterMemRef(int64_t, void *, int64_t) {}

void mgpuSetDefaultDevice(int32_t number) {
  if (number != 0)
    giveUp("there is only device 0; HLSLRES_VULKAN_DEVICE chooses it");
}

void *mgpuStreamCreate() { return &token; }
void mgpuStreamDestroy(void *) {}
void mgpuStreamSynchronize(void *) { finishAll(); }
void mgpuStreamWaitEvent(void *, void *) {}

void *mgpuEventCreate() { return &token; }
void mgpuEventDestroy(void *) {}
void mgpuEventRecord(void *, void *) {}
void mgpuEventSynchronize(void *) { finishAll(); }

} // extern "C"
