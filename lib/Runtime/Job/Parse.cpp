// Reads the text of a job.

#include "Directive.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace runner;

size_t Resource::getLevelOffset(uint32_t mip) const {
  size_t texels = 0;
  for (uint32_t level = 0; level < mip; ++level)
    texels += shape.isMultisampled
                  ? 1
                  : size_t(getExtent(0, level)) * getExtent(1, level) *
                        getExtent(2, level);
  return texels * layers * format.getBytes();
}

std::optional<Kind> runner::parseKind(StringRef word, Resource &resource) {
  resource.isWritable = word.consume_front("RW");
  if (!word.consume_front("Texture"))
    return StringSwitch<std::optional<Kind>>(word)
        .Case("StructuredBuffer", Kind::StructuredBuffer)
        .Case("ByteAddressBuffer", Kind::RawBuffer)
        .Case("Buffer", Kind::TypedBuffer)
        .Case("ConstantBuffer", Kind::ConstantBuffer)
        .Case("PushConstants", Kind::PushConstants)
        .Case("ShaderRecord", Kind::ShaderRecord)
        .Case("AccelerationStructure", Kind::AccelerationStructure)
        .Case("Sampler", Kind::Sampler)
        .Case("RenderTarget", Kind::RenderTarget)
        .Case("VertexBuffer", Kind::VertexBuffer)
        .Default(std::nullopt);
  Shape &shape = resource.shape;
  shape.isArray = word.consume_back("Array");
  shape.isMultisampled = word.consume_back("MS");
  shape.isCube = word == "Cube";
  if (!shape.isCube && !is_contained({"1D", "2D", "3D"}, word))
    return std::nullopt;
  shape.dimensions = shape.isCube ? 2 : word.front() - '0';
  return Kind::Texture;
}

static void parseBindings(Directive &line, Resource &resource) {
  StringRef word = line.takeWord();
  resource.registerClass = word.front();
  if (word != "heap") {
    if (!StringRef("tubs").contains(word.front()))
      line.refuse("'" + word + "' is not a register");
    resource.firstRegister = line.toInteger(word.drop_front());
  }
  resource.space = line.takeInteger("space", 0);
  resource.binding = line.takeInteger("binding", resource.firstRegister);
  resource.set = line.takeInteger("set", resource.space);
  if (std::optional<StringRef> text = line.takeOption("counter-binding"))
    resource.counterBinding = line.toInteger(*text);
  Scalar().store(resource.counter.data(), line.takeInteger("counter", 0));
}

static void parseSampler(Directive &line, SamplerState &state) {
  auto takeFilter = [&](StringRef key, SamplerState::Filter otherwise) {
    return line.takeChoice<SamplerState::Filter>(key, {"nearest", "linear"})
        .value_or(otherwise);
  };
  SamplerState::Filter filter = takeFilter("filter", SamplerState::Nearest);
  state.minFilter = takeFilter("min", filter);
  state.magFilter = takeFilter("mag", filter);
  state.mipFilter = takeFilter("mip", SamplerState::Nearest);
  auto takeAddress = [&](StringRef key, SamplerState::Address otherwise) {
    return line
        .takeChoice<SamplerState::Address>(
            key, {"repeat", "mirror", "clamp", "border", "mirroronce"})
        .value_or(otherwise);
  };
  SamplerState::Address address = takeAddress("address", SamplerState::Clamp);
  state.address = {takeAddress("u", address), takeAddress("v", address),
                   takeAddress("w", address)};
  state.comparison = line.takeChoice<SamplerState::Comparison>(
      "compare", {"never", "less", "equal", "lessequal", "greater", "notequal",
                  "greaterequal", "always"});
  state.minLod = line.takeReal("min-lod", state.minLod);
  state.maxLod = line.takeReal("max-lod", state.maxLod);
  state.bias = line.takeReal("bias", state.bias);
}

static void parseImage(Directive &line, Resource &resource) {
  StringRef size = line.takeOption("size").value_or("1");
  for (uint32_t &extent : resource.size)
    if (!size.empty()) {
      extent = line.toInteger(size.split('x').first);
      size = size.split('x').second;
    }
  resource.layers = line.takeInteger("layers", resource.shape.isCube ? 6 : 1);
  resource.mips = line.takeInteger("mips", 1);
  resource.samples = resource.shape.isMultisampled ? 4 : 1;
  double texels = double(resource.size[0]) * resource.size[1] *
                  resource.size[2] * resource.layers;
  if (texels == 0 || texels > maxValues || resource.mips == 0 ||
      resource.mips > Log2_32(*max_element(resource.size)) + 1)
    line.refuse("an image has 1 to " + Twine(maxValues) +
                " texels, and no more levels than its size gives");
  size_t bytes = resource.getLevelOffset(resource.mips);
  if (resource.data.empty())
    resource.data.resize(bytes);
  if (resource.data.size() != bytes)
    line.refuse("the image takes " + Twine(bytes) + " bytes, not " +
                Twine(resource.data.size()));
}

static Resource parseResource(Directive &line, StringRef keyword) {
  Resource resource;
  std::optional<Kind> kind = parseKind(keyword, resource);
  if (!kind)
    line.refuse("unknown directive '" + keyword + "'");
  resource.kind = *kind;
  StringRef name = line.takeWord();
  resource.name = name.str();
  if (name.consume_back("]"))
    resource.element = line.toInteger(name.split('[').second);

  bool isStage = kind == Kind::RenderTarget || kind == Kind::VertexBuffer;
  if (isStage)
    resource.location = line.takeInteger("location", 0);
  else
    parseBindings(line, resource);

  Scalar type;
  if (isStage || kind == Kind::TypedBuffer || kind == Kind::Texture) {
    StringRef text = line.takeOption("format").value_or("f32x4");
    std::optional<Format> format = Format::fromName(text);
    if (!format)
      line.refuse("unknown format '" + text + "'");
    resource.format = *format;
    type = format->scalar;
  }
  resource.data = line.takeBytes(type);
  if (kind == Kind::StructuredBuffer || kind == Kind::RawBuffer)
    resource.mappedBytes = line.takeInteger("mapped", resource.mappedBytes);
  if (kind == Kind::RawBuffer)
    resource.addressHolder = line.takeOption("address-in").value_or("");
  if (kind == Kind::Sampler)
    parseSampler(line, resource.sampler);
  if (kind == Kind::Texture || kind == Kind::RenderTarget)
    parseImage(line, resource);
  return resource;
}

static Check parseCheck(Directive &line, bool prints) {
  Check check;
  check.place = line.getPlace();
  StringRef name = line.takeWord();
  check.isCounter = name.consume_back(".counter");
  check.resource = name.str();
  if (prints) {
    check.printAs = Scalar::fromName(line.takeWord());
    if (!check.printAs)
      line.refuse("unknown type");
  } else {
    check.tolerance = line.takeReal("tolerance", 0);
    check.numbers = line.takeNumbers();
  }
  return check;
}

static LayoutEntry parseLayoutEntry(Directive &line) {
  LayoutEntry entry;
  entry.stages = line.takeOption("stages").value_or("all");
  if (StringRef type = line.takeWord(); type == "push_constants") {
    entry.offset = line.takeInteger("offset", 0);
    entry.size = line.takeInteger("size", 0);
  } else {
    entry.type = type;
    entry.set = line.takeInteger("set", 0);
    entry.binding = line.takeInteger("binding", 0);
    entry.count = line.takeInteger("count", 1);
  }
  return entry;
}

static void parseSize(Directive &line, Job &job, Work work) {
  job.work = work;
  for (uint32_t &count : job.groups)
    count = line.toInteger(line.takeWord());
}

/// `order` has all that may be listed, of which `needed` must be.
static void parseStages(Directive &line, Job &job, ArrayRef<StringRef> order,
                        StringRef needed) {
  std::string usual = needed.str() + ",ps";
  job.stages.clear();
  ArrayRef<StringRef> rest = order;
  for (StringRef name : split(line.takeOption("stages").value_or(usual), ',')) {
    rest = rest.drop_until([&](StringRef stage) { return stage == name; });
    if (rest.empty())
      line.refuse("stages are some of " + join(order, ",") + ", in that order");
    job.stages.push_back(rest.consume_front());
  }
  if (!job.has(needed) || job.has("hs") != job.has("ds"))
    line.refuse("the stages need " + needed + ", and hs and ds go together");
}

static void parseDraw(Directive &line, Job &job) {
  job.work = Work::Draw;
  job.vertices = line.toInteger(line.takeWord());
  parseStages(line, job, {"vs", "hs", "ds", "gs", "ps"}, "vs");
  job.primitiveSize = line.takeInteger("primitive", 3);
  if (job.has("hs") || job.has("gs")
          ? job.primitiveSize - 1 >= 32
          : !is_contained({1u, 2u, 3u, 4u, 6u}, job.primitiveSize))
    line.refuse(
        "a primitive has 1, 2, 3, 4 or 6 vertices, and a patch 1 to 32");
}

static void parseDirective(Directive &line, Job &job) {
  StringRef keyword = line.takeWord();
  if (keyword == "dispatch") {
    parseSize(line, job, Work::Dispatch);
  } else if (keyword == "draw") {
    parseDraw(line, job);
  } else if (keyword == "draw-meshes") {
    parseSize(line, job, Work::Meshes);
    parseStages(line, job, {"as", "ms", "ps"}, "ms");
  } else if (keyword == "trace") {
    job.rays.generation = line.takeWord();
    parseSize(line, job, Work::Rays);
    job.stages = {"lib"};
  } else if (keyword == "wave-size") {
    job.waveSize = line.toInteger(line.takeWord());
  } else if (keyword == "allow-unmarked-indices") {
    job.allowsUnmarkedIndices = true;
  } else if (keyword == "specialize") {
    uint32_t id = line.toInteger(line.takeWord());
    job.specializations.emplace_back(id, line.takeBytes());
  } else if (keyword == "layout") {
    job.layout.push_back(parseLayoutEntry(line));
  } else if (keyword == "expect" || keyword == "print") {
    job.checks.push_back(parseCheck(line, keyword == "print"));
  } else if (!parseRayDirective(line, keyword, job)) {
    job.resources.push_back(parseResource(line, keyword));
  }
  line.finish();
}

static std::string readText(StringRef path) {
  std::string bytes = readFile(path), text;
  ArrayRef<char> raw(bytes.data(), bytes.size());
  if (!hasUTF16ByteOrderMark(raw))
    return StringRef(bytes).ltrim("\xEF\xBB\xBF").str();
  if (!convertUTF16ToUTF8String(raw, text))
    fail(path + " is damaged UTF-16");
  return text;
}

Job runner::parseJob(StringRef path, StringRef api) {
  StringRef marker = path.ends_with(".ll") ? "; JOB:" : "// JOB:";
  std::string text = readText(path);
  bool isEmbedded = StringRef(text).contains(marker);

  std::vector<std::pair<size_t, SmallVector<StringRef>>> lines;
  size_t number = 0;
  for (StringRef line : split(text, '\n')) {
    ++number;
    if (isEmbedded && !line.consume_front(marker))
      continue;
    if (lines.empty() || !(line.starts_with("  ") || line.starts_with("\t")))
      lines.emplace_back().first = number;
    SplitString(line.split('#').first, lines.back().second);
  }

  Job job;
  for (const auto &[first, all] : lines) {
    ArrayRef<StringRef> tokens = all;
    if (tokens.empty() || (is_contained({"d3d12", "vulkan"}, tokens.front()) &&
                           tokens.consume_front() != api))
      continue;
    Directive line((path + ":" + Twine(first)).str(), tokens);
    parseDirective(line, job);
  }
  return job;
}
