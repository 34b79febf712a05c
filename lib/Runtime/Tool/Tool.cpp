#include "Tool.h"

#include "Runtime/DXIL/Runtime.h"
#include "Runtime/VulkanJob/Submission.h"
#include "Sources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

#include <chrono>

using namespace llvm;
using namespace runner;

static constexpr StringLiteral usage =
    R"(Usage: hlslres-run JOB SHADER... [flags] [-- JOB SHADER...]...

A JOB says what to bind, and what to print or expect. A SHADER is HLSL, MLIR,
LLVM IR, SPIR-V or a DXIL container; FILE:ENTRY names an entry point. A draw
takes a shader for each stage. A JOB alone is its own shader.

  --on=vulkan         Runs SPIR-V on the best Vulkan device (default)
  --on=cpu            Runs DXIL on the CPU executor (default for a container)
  --image=NAME=FILE   Writes a render target or a texture as a PNG file
  --time              Prints how long each dispatch or draw takes
  --validate          Makes any message of Khronos' validation layer an error
  --reflection=FILE   As --validate, with only the features that -Fre has listed

Other flags are those of hlslres-compile, and follow the shaders.
)";

namespace {

struct ToolOptions {
  ToolOptions(ArrayRef<StringRef> arguments, StringRef programName) {
    if (programName.contains("-dxil-"))
      backEnd = "cpu";
    else if (programName.contains("-vulkan-"))
      backEnd = "vulkan";
    bool isAmongFlags = false;
    for (StringRef argument : arguments) {
      if (takeOwnFlag(argument))
        continue;
      isAmongFlags =
          argument != "--" && (isAmongFlags || argument.starts_with("-"));
      (isAmongFlags ? compilerFlags : files).push_back(argument);
    }
    if (backEnd.empty())
      backEnd = files.size() > 1 && sys::fs::exists(files[1]) &&
                        ShaderFile{"", readFile(files[1])}.isContainer()
                    ? "cpu"
                    : "vulkan";
    if (backEnd != "cpu" && backEnd != "vulkan")
      fail("--on must be vulkan or cpu, not '" + backEnd + "'");
    if (validates && backEnd == "cpu")
      fail("--validate and --reflection need --on=vulkan");
  }

  bool takeOwnFlag(StringRef flag) {
    if (flag.consume_front("--on=")) {
      backEnd = flag;
    } else if (flag.consume_front("--image=")) {
      images.push_back(flag.split('='));
      if (images.back().second.empty())
        fail("--image needs NAME=FILE");
    } else if (flag.consume_front("--reflection=")) {
      reflection = flag;
      validates = true;
    } else if (flag == "--validate") {
      validates = true;
    } else if (flag == "--time") {
      isTimed = true;
    } else {
      return false;
    }
    return true;
  }

  StringRef backEnd, reflection;
  bool validates = false, isTimed = false;
  std::vector<std::pair<StringRef, StringRef>> images;
  std::vector<StringRef> files, compilerFlags;
};

} // namespace

static std::unique_ptr<Device> openDevice(const ToolOptions &options) {
  DeviceOptions wishes;
  if (options.validates)
    wishes.onValidationMessage = [](const char *text) {
      fail(Twine("the validation layer says: ") + text);
    };
  Features features;
  if (!options.reflection.empty()) {
    if (Error error = features.enableReflected(readFile(options.reflection)))
      fail(options.reflection + ": " + toString(std::move(error)));
    wishes.onlyFeatures = &features;
  }
  Expected<std::unique_ptr<Device>> device = Device::open(wishes);
  if (!device)
    fail(toString(device.takeError()));
  return std::move(*device);
}

/// Returns the seconds that it took.
static double runOnCPU(Job &job, ArrayRef<ShaderFile> files) {
  if (!isPowerOf2_32(job.waveSize) || job.waveSize < 4 || job.waveSize > 128)
    fail("a wave has 4, 8, 16, 32, 64 or 128 lanes");
  std::vector<std::unique_ptr<Shader>> shaders;
  for (auto [file, stage] : zip_equal(files, job.stages)) {
    const Shader &shader = *shaders.emplace_back(loadShader(file));
    if (shader.stage != stage)
      shader.fail("the job needs a shader of the stage " + stage + ", not " +
                  shader.stage);
  }
  auto start = std::chrono::steady_clock::now();
  if (job.work == Work::Dispatch)
    dispatch(job, *shaders.front());
  else if (job.work == Work::Rays)
    traceRays(job, *shaders.front());
  else
    draw(job, shaders);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

static double runOnVulkan(Job &job, ArrayRef<ShaderFile> shaders,
                          const Device &device, bool isTimed) {
  Submission submission(device, isTimed);
  recordShaders(submission, job, bindResources(submission, job, shaders),
                shaders);
  return submission.submit().value_or(0);
}

int runner::runTool(int argc, char **argv) {
  std::vector<StringRef> arguments(argv + 1, argv + argc);
  if (is_contained(arguments, "--help")) {
    (outs() << usage).flush();
    return 0;
  }
  ToolOptions options(arguments, sys::path::filename(argv[0]));
  bool isVulkan = options.backEnd == "vulkan";
  ShaderSources sources{findCompiler(argv[0]), options.compilerFlags, isVulkan};

  std::unique_ptr<Device> device;
  auto run = [&](Job &job, ArrayRef<StringRef> names) {
    std::vector<ShaderFile> shaders;
    for (auto [name, stage] : zip_equal(names, job.stages))
      shaders.push_back(sources.load(name, stage));
    if (isVulkan && !device)
      device = openDevice(options);
    double seconds = isVulkan
                         ? runOnVulkan(job, shaders, *device, options.isTimed)
                         : runOnCPU(job, shaders);
    if (options.isTimed)
      outs() << names.back() << ": " << format("%.3f", 1000 * seconds)
             << " ms on "
             << (isVulkan ? device->properties.deviceName : "the CPU executor")
             << "\n";
  };
  return JobRunner{isVulkan ? "vulkan" : "d3d12", run, options.images,
                   options.isTimed}
      .runAll(options.files);
}
