// Uses ./libdxcompiler.so as engines do, on the files of engine.test.

#ifdef DXC_HEADER
#include DXC_HEADER
#else
#include "Api.h"
#endif

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <string>
#include <thread>
#include <vector>

static DxcCreateInstanceProc create;

static void check(HRESULT status) {
  if (status >= 0)
    return;
  std::printf("a call failed with %08x\n", unsigned(status));
  std::exit(1);
}

namespace {

template <typename T>
struct Held {
  Held() = default;
  Held(const Held &) = delete;
  ~Held() {
    if (pointer)
      pointer->Release();
  }
  T *operator->() const { return pointer; }

  T *pointer = nullptr;
};

/// Lives on the stack, and records what the default handler has found.
struct Includes final : IDxcIncludeHandler {
  HRESULT LoadSource(LPCWSTR name, IDxcBlob **source) override {
    HRESULT status = files->LoadSource(name, source);
    if (status >= 0)
      found += std::wstring(L" ") + name;
    isOnOwnThread &= owner == std::this_thread::get_id();
    return status;
  }
  HRESULT QueryInterface(REFIID id, void **object) override {
    return files->QueryInterface(id, object);
  }
  ULONG AddRef() override { return 0; }
  ULONG Release() override { return 0; }

  Held<IDxcIncludeHandler> files;
  std::wstring found;
  std::thread::id owner = std::this_thread::get_id();
  bool isOnOwnThread = true;
};

struct Outcome {
  std::string binary, hash, errors;
  std::wstring includes;

  bool operator==(const Outcome &other) const {
    return binary == other.binary && hash == other.hash &&
           errors == other.errors && includes == other.includes;
  }
};

} // namespace

static std::string readBlob(IDxcBlob *blob) {
  return {static_cast<const char *>(blob->GetBufferPointer()),
          blob->GetBufferSize()};
}

static std::string readOutput(IDxcResult *result, DXC_OUT_KIND kind) {
  Held<IDxcBlob> blob;
  if (!result->HasOutput(kind))
    return "";
  check(result->GetOutput(kind, IID_PPV_ARGS(&blob.pointer), nullptr));
  return readBlob(blob.pointer);
}

static void save(const char *path, const std::string &bytes) {
  FILE *file = std::fopen(path, "wb");
  check(file && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()
            ? std::fclose(file)
            : -1);
}

/// New objects for each shader, with the flags of WickedEngine's build.
static Outcome compileAsEngine(bool forVulkan, int variant) {
  Held<IDxcUtils> utils;
  Held<IDxcCompiler3> compiler;
  check(create(CLSID_DxcUtils, IID_PPV_ARGS(&utils.pointer)));
  check(create(CLSID_DxcCompiler, IID_PPV_ARGS(&compiler.pointer)));
  std::wstring macro = L"VARIANT=" + std::to_wstring(variant);
  std::vector<LPCWSTR> words{L"-Wno-conversion",
                             L"-enable-16bit-types",
                             L"-T",
                             L"cs_6_5",
                             L"-D",
                             macro.c_str(),
                             L"-I",
                             L"common",
                             L"-E",
                             L"main",
                             L"shaders/fill.hlsl"};
  if (forVulkan)
    words.insert(words.end(), {L"-spirv", L"-fspv-target-env=vulkan1.3",
                               L"-fvk-use-dx-layout", L"-fvk-use-dx-position-w",
                               L"-fvk-u-shift", L"2000", L"0", L"-Vd"});
  else
    words.insert(words.end(),
                 {L"-rootsig-define", L"SIGNATURE", L"-Qstrip_reflect"});
  if (variant == 1)
    words.insert(words.end(), {L"-Od", L"-Zi", L"-Qembed_debug"});

  Held<IDxcBlobEncoding> text;
  check(utils->LoadFile(L"shaders/fill.hlsl", nullptr, &text.pointer));
  DxcBuffer source{text->GetBufferPointer(), text->GetBufferSize(), DXC_CP_ACP};
  Includes includes;
  check(utils->CreateDefaultIncludeHandler(&includes.files.pointer));
  Held<IDxcResult> result;
  check(compiler->Compile(&source, words.data(), words.size(), &includes,
                          IID_PPV_ARGS(&result.pointer)));
  check(includes.isOnOwnThread ? 0 : -1);

  Held<IDxcBlobUtf8> errors;
  check(result->GetOutput(DXC_OUT_ERRORS, IID_PPV_ARGS(&errors.pointer),
                          nullptr));
  HRESULT status = 0;
  check(result->GetStatus(&status));
  check((status >= 0) == result->HasOutput(DXC_OUT_OBJECT) ? 0 : -1);
  return {readOutput(result.pointer, DXC_OUT_OBJECT),
          readOutput(result.pointer, DXC_OUT_SHADER_HASH),
          {errors->GetStringPointer(), errors->GetStringLength()},
          includes.found};
}

static void runEngine() {
  constexpr int numThreads = 4, numJobs = 8;
  std::vector<Outcome> outcomes[numThreads];
  std::vector<std::thread> threads;
  for (std::vector<Outcome> &own : outcomes)
    threads.emplace_back([&own] {
      for (int job = 0; job < numJobs; ++job)
        own.push_back(compileAsEngine(job % 2, job / 2));
    });
  int numEqual = 0;
  for (int index = 0; index < numThreads; ++index) {
    threads[index].join();
    numEqual += outcomes[index] == outcomes[0];
  }
  const std::vector<Outcome> &first = outcomes[0];
  std::printf(
      "%d threads agree\nincludes:%ls\nhash of %zu bytes, %zu of messages\n%s",
      numEqual, first[0].includes.c_str(), first[0].hash.size(),
      first[0].errors.size(), first.back().errors.c_str());
  save("engine.dxil", first[0].binary);
  save("engine.spv", first[1].binary);
  save("engine-debug.dxil", first[2].binary);
}

static void showPDB(IDxcUtils *utils, IDxcBlob *pdb, const std::string &hash) {
  Held<IDxcBlob> digest, container;
  check(utils->GetPDBContents(pdb, &digest.pointer, &container.pointer));
  std::printf("the PDB has the hash: %d\n",
              readBlob(digest.pointer) == hash.substr(4));

  Held<IStream> stream;
  check(
      utils->CreateReadOnlyStreamFromBlob(container.pointer, &stream.pointer));
  LARGE_INTEGER offset{};
  offset.QuadPart = 1;
  check(stream->Seek(offset, /*from the start*/ 0, nullptr));
  char letters[4] = {};
  ULONG count = 0;
  check(stream->Read(letters, 3, &count));
  STATSTG facts;
  check(stream->Stat(&facts, 0));
  std::printf("its stream gives %lu letters %s, and has its size: %d\n", count,
              letters,
              size_t(facts.cbSize.QuadPart) == container->GetBufferSize());
}

static void showOutputs() {
  Held<IDxcUtils> utils;
  Held<IDxcCompiler3> compiler;
  check(create(CLSID_DxcUtils, IID_PPV_ARGS(&utils.pointer)));
  check(create(CLSID_DxcCompiler, IID_PPV_ARGS(&compiler.pointer)));
  Held<IDxcVersionInfo> version;
  uint32_t major = 0, minor = 0;
  check(compiler->QueryInterface(IID_PPV_ARGS(&version.pointer)));
  check(version->GetVersion(&major, &minor));
  std::printf("version %u.%u\n", major, minor);

  // Wide text, whose size counts the terminator.
  const wchar_t text[] = L"[RootSignature(\"\")] float4 shade() : SV_Target { "
                         L"return RED; } // \u00e9";
  DxcBuffer source{text, sizeof(text), DXC_CP_WIDE};
  LPCWSTR flags[] = {L"-Zi", L"-Fd", L"named.pdb"};
  DxcDefine red{L"RED", L"float4(1, 0, 0, 1)"};
  Held<IDxcCompilerArgs> words;
  check(utils->BuildArguments(L"wide.hlsl", L"shade", L"ps_6_0", flags, 3, &red,
                              1, &words.pointer));
  Held<IDxcResult> result, listing;
  check(compiler->Compile(&source, words->GetArguments(), words->GetCount(),
                          nullptr, IID_PPV_ARGS(&result.pointer)));
  Held<IDxcBlob> pdb;
  Held<IDxcBlobWide> name;
  check(result->GetOutput(DXC_OUT_PDB, IID_PPV_ARGS(&pdb.pointer),
                          &name.pointer));
  std::printf("%ls starts %.15s\nreflection starts %.4s, root signature %.4s\n",
              name->GetStringPointer(), readBlob(pdb.pointer).c_str(),
              readOutput(result.pointer, DXC_OUT_REFLECTION).c_str(),
              readOutput(result.pointer, DXC_OUT_ROOT_SIGNATURE).c_str());
  showPDB(utils.pointer, pdb.pointer,
          readOutput(result.pointer, DXC_OUT_SHADER_HASH));

  std::string binary = readOutput(result.pointer, DXC_OUT_OBJECT);
  DxcBuffer container{binary.data(), binary.size(), 0};
  void *part = nullptr;
  uint32_t size = 0;
  check(utils->GetDxilContainerPart(&container, DXC_PART_SHADER_HASH, &part,
                                    &size));
  std::printf("the hash is its part: %d\n",
              std::string(static_cast<char *>(part), size) ==
                  readOutput(result.pointer, DXC_OUT_SHADER_HASH));
  std::printf("debug part: %08x\n",
              unsigned(utils->GetDxilContainerPart(&container, DXC_PART_PDB,
                                                   &part, &size)));
  check(compiler->Disassemble(&container, IID_PPV_ARGS(&listing.pointer)));
  std::puts(readOutput(listing.pointer, DXC_OUT_DISASSEMBLY).c_str());
}

static void useOlderInterfaces() {
  Held<IDxcLibrary> library;
  Held<IDxcCompiler> compiler;
  check(create(CLSID_DxcUtils, IID_PPV_ARGS(&library.pointer)));
  check(create(CLSID_DxcCompiler, IID_PPV_ARGS(&compiler.pointer)));
  Held<IDxcBlobEncoding> source, errors;
  Held<IDxcIncludeHandler> includes;
  check(library->CreateBlobFromFile(L"shaders/fill.hlsl", nullptr,
                                    &source.pointer));
  check(library->CreateIncludeHandler(&includes.pointer));
  LPCWSTR flags[] = {L"-Icommon", L"/Zi"};
  DxcDefine variant{L"VARIANT", L"2"};
  Held<IDxcOperationResult> compiled, preprocessed, unhandled;
  check(compiler->Compile(source.pointer, L"shaders/fill.hlsl", L"main",
                          L"cs_6_0", flags, 2, &variant, 1, includes.pointer,
                          &compiled.pointer));
  Held<IDxcBlob> binary, text;
  check(compiled->GetResult(&binary.pointer));
  Held<IDxcContainerReflection> parts;
  uint32_t index = 0;
  check(create(CLSID_DxcContainerReflection, IID_PPV_ARGS(&parts.pointer)));
  check(parts->Load(binary.pointer));
  check(parts->FindFirstPartKind(DXC_PART_PDB, &index));
  std::puts("the older compiler embeds debug information");

  check(compiler->Preprocess(source.pointer, L"shaders/fill.hlsl", flags, 1,
                             &variant, 1, includes.pointer,
                             &preprocessed.pointer));
  check(preprocessed->GetResult(&text.pointer));
  std::puts(readBlob(text.pointer).c_str());

  check(compiler->Compile(source.pointer, L"shaders/fill.hlsl", L"main",
                          L"cs_6_0", flags, 1, &variant, 1, nullptr,
                          &unhandled.pointer));
  check(unhandled->GetErrorBuffer(&errors.pointer));
  std::printf("without a handler: %s", readBlob(errors.pointer).c_str());

  Held<IDxcBlob> absent;
  std::printf(
      "validator: %08x\n",
      unsigned(create(CLSID_DxcValidator, IID_PPV_ARGS(&absent.pointer))));
}

int main() {
  void *library = dlopen("./libdxcompiler.so", RTLD_NOW);
  if (!library) {
    std::puts(dlerror());
    return 1;
  }
  create = reinterpret_cast<DxcCreateInstanceProc>(
      dlsym(library, "DxcCreateInstance"));
  runEngine();
  showOutputs();
  useOlderInterfaces();
}
