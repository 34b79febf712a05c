#include "Reflection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace twin;

NumericType NumericType::parse(StringRef text) {
  NumericType type;
  for (StringRef extent : drop_begin(split(text, '[')))
    type.elements *= std::max(std::atoi(extent.str().c_str()), 1);
  bool isRowMajor = text.starts_with("row_major ");
  text = text.split('[').first;
  text = text.drop_front(text.rfind(' ') + 1);

  // A name comes before those that it starts with.
  static constexpr std::pair<StringLiteral, StringLiteral> names[] = {
      {"float16_t", "f16"}, {"float", "f32"},      {"half", "f16"},
      {"double", "f64"},    {"min16float", "f32"}, {"min10float", "f32"},
      {"int16_t", "i16"},   {"int64_t", "i64"},    {"int", "i32"},
      {"min16int", "i32"},  {"min12int", "i32"},   {"uint16_t", "u16"},
      {"uint64_t", "u64"},  {"uint", "u32"},       {"min16uint", "u32"},
      {"bool", "u32"},      {"i32x", "u32"}};
  for (auto [name, scalar] : names) {
    StringRef shape = text;
    if (!shape.consume_front(name) ||
        shape.find_first_not_of("1234x") != StringRef::npos)
      continue;
    type.scalar = *Scalar::fromName(scalar);
    type.isBool = name == "bool";
    if (!shape.empty())
      type.width = shape.front() - '0';
    if (shape.size() == 3)
      type.vectors = shape.back() - '0';
    if (isRowMajor)
      std::swap(type.vectors, type.width);
    break;
  }
  return type;
}

static uint32_t getNumber(const json::Object &object, StringRef key,
                          uint32_t otherwise = 0) {
  return object.getInteger(key).value_or(otherwise);
}

static void addLeaves(const NumericType &type, const std::string &path,
                      uint32_t offset, uint32_t vectorStride,
                      std::vector<Leaf> &leaves) {
  if (!leaves.empty() && leaves.back().offset == offset) {
    leaves.back().range = Leaf::BitFields;
    return;
  }
  for (uint32_t vector = 0; vector < type.vectors; ++vector)
    for (uint32_t index = 0; index < type.width; ++index)
      leaves.push_back(
          {path + (type.vectors > 1 ? "._" + utostr(vector) : "") +
               (type.width > 1 ? std::string{'.', "xyzw"[index]} : ""),
           offset + vector * vectorStride + index * type.scalar.getBytes(),
           type.scalar, type.isBool ? Leaf::Bool : Leaf::Usual});
}

static void addMembers(const json::Array &members, const std::string &prefix,
                       uint32_t start, std::vector<Leaf> &leaves) {
  for (const json::Value &value : members) {
    const json::Object &member = *value.getAsObject();
    if (getNumber(member, "size") == 0)
      continue;
    NumericType type = NumericType::parse(*member.getString("type"));
    for (uint32_t element = 0; element < type.elements; ++element) {
      std::string path = prefix + member.getString("name")->str();
      if (member.get("arrayStride"))
        path += "[" + utostr(element) + "]";
      uint32_t offset = start + getNumber(member, "offset") +
                        element * getNumber(member, "arrayStride");
      if (const json::Array *inner = member.getArray("members"))
        addMembers(*inner, path + ".", offset, leaves);
      else
        addLeaves(type, path, offset, getNumber(member, "matrixStride"),
                  leaves);
    }
  }
}

static void setKind(StringRef name, Declaration &declaration) {
  Resource &resource = declaration.prototype;
  bool isWritable = name.consume_front("RasterizerOrdered") ||
                    name.consume_front("Append") ||
                    name.consume_front("Consume");
  declaration.compares = name == "SamplerComparisonState";
  declaration.isSingle = is_contained(
      {"ConstantBuffer", "TextureBuffer", "PushConstants", "ShaderRecord"},
      name);
  name.consume_front("Raytracing");
  if (name.starts_with("Sampler"))
    name = "Sampler";
  if (name == "TextureBuffer")
    name = "Buffer";
  std::optional<Kind> kind = parseKind(name, resource);
  if (!kind)
    fail("a twin run has no " + name);
  resource.kind = *kind;
  resource.isWritable |= isWritable;
}

static void setTexel(Scalar scalar, uint32_t channels,
                     Declaration &declaration) {
  scalar.bits = std::max(scalar.bits, 32u);
  declaration.channels = std::clamp(channels, 1u, 4u);
  declaration.prototype.format = {
      scalar, declaration.channels == 3 ? 4 : declaration.channels};
}

/// Random indices would meet, so each kind of view has a heap of its own.
static std::string describeView(const Declaration &view) {
  const Resource &own = view.prototype;
  return formatv("heap {0}{1:d}{2}{3:d}{4:d}{5:d}-{6}{7}{8:d}-{9}",
                 int(own.kind), own.isWritable, own.shape.dimensions,
                 own.shape.isArray, own.shape.isCube, own.shape.isMultisampled,
                 int(own.format.scalar.kind), view.channels, view.compares,
                 view.isSingle ? alignTo(view.stride, 16) : view.stride);
}

Declaration Declaration::fromHandle(const Range &range, bool isFromHeap) {
  // In the order of DXIL's kinds.
  static constexpr StringLiteral kinds[] = {"invalid resource",
                                            "Texture1D",
                                            "Texture2D",
                                            "Texture2DMS",
                                            "Texture3D",
                                            "TextureCube",
                                            "Texture1DArray",
                                            "Texture2DArray",
                                            "Texture2DMSArray",
                                            "TextureCubeArray",
                                            "Buffer",
                                            "ByteAddressBuffer",
                                            "StructuredBuffer",
                                            "ConstantBuffer",
                                            "Sampler",
                                            "TextureBuffer",
                                            "AccelerationStructure",
                                            "FeedbackTexture2D",
                                            "FeedbackTexture2DArray"};
  Declaration made;
  setKind(kinds[size_t(range.kind) % std::size(kinds)], made);
  Resource &own = made.prototype;
  own.isWritable = range.resourceClass == dxil::ResourceClass::UAV;
  if (own.kind == Kind::Texture || own.kind == Kind::TypedBuffer)
    setTexel(range.format.scalar, range.format.channels, made);
  made.compares = range.compares;
  made.stride = range.bytes;
  for (uint32_t offset = 0; offset + 4 <= made.stride; offset += 4)
    made.leaves.push_back({"+" + utostr(offset), offset, Scalar()});
  made.isHeap = isFromHeap;
  made.identity = isFromHeap ? describeView(made)
                             : formatv("{0}{1}, space {2}",
                                       "tubs"[int(range.resourceClass)],
                                       range.first, range.space)
                                   .str();
  own.name = made.identity;
  return made;
}

static void readLayout(const json::Object &target, StringRef elementType,
                       Declaration &made) {
  made.stride = getNumber(target, made.isSingle ? "size" : "stride");
  NumericType element = NumericType::parse(elementType);
  if (const json::Array *members = target.getArray("members")) {
    addMembers(*members, "", 0, made.leaves);
  } else if (made.stride) {
    uint32_t stride = made.stride / element.elements;
    for (uint32_t index = 0; index < element.elements; ++index)
      addLeaves(element, element.elements > 1 ? utostr(index) : "",
                index * stride, stride / element.vectors, made.leaves);
  } else if (is_contained({Kind::Texture, Kind::TypedBuffer},
                          made.prototype.kind)) {
    setTexel(element.scalar, element.width * element.vectors, made);
  }
}

static Declaration readDeclaration(const json::Object &resource,
                                   const json::Object &target) {
  Declaration made;
  Resource &own = made.prototype;
  own.name = *resource.getString("name");
  setKind(*resource.getString("kind"), made);
  made.count = getNumber(resource, "count");
  made.isHeap = resource.getBoolean("heap").value_or(false);
  readLayout(target, resource.getString("elementType").value_or(""), made);
  if (made.isSingle && own.kind == Kind::TypedBuffer) {
    setTexel(Scalar(), 4, made);
    if (target.get("binding"))
      own.kind = Kind::RawBuffer;
  }
  own.registerClass = target.getString("class").value_or("v").front();
  own.firstRegister = getNumber(target, "register");
  own.space = getNumber(target, "space");
  own.set = getNumber(target, "set");
  own.binding = getNumber(target, "binding");
  if (const json::Object *counter = target.getObject("counter"))
    own.counterBinding = getNumber(*counter, "binding");
  if (target.getBoolean("flattened").value_or(false))
    fail("a twin run has no flattened arrays");
  made.identity = made.isHeap ? describeView(made) : own.name;
  return made;
}

static std::vector<StageVariable> readVariables(const json::Array &list) {
  std::vector<StageVariable> variables;
  for (const json::Value &value : list) {
    const json::Object &variable = *value.getAsObject();
    if (*variable.getBoolean("used"))
      variables.push_back({variable.getString("semantic")->str(),
                           getNumber(variable, "semanticIndex"),
                           NumericType::parse(*variable.getString("type")),
                           variable.getInteger("location")});
  }
  return variables;
}

Reflection::Reflection(StringRef path, StringRef api) {
  Expected<json::Value> parsed = json::parse(readFile(path));
  if (!parsed)
    fail(path + ": " + toString(parsed.takeError()));
  const json::Object *root = parsed->getAsObject();
  if (!root || !root->getArray("resources") || !root->getArray("entryPoints"))
    fail(path + " is no reflection");
  for (const json::Value &value : *root->getArray("resources"))
    if (const json::Object *target = value.getAsObject()->getObject(api))
      declarations.push_back(readDeclaration(*value.getAsObject(), *target));
  if (const json::Array &all = *root->getArray("entryPoints"); !all.empty()) {
    inputs = readVariables(*all.front().getAsObject()->getArray("inputs"));
    outputs = readVariables(*all.front().getAsObject()->getArray("outputs"));
  }
}

const Declaration *Reflection::find(StringRef identity) const {
  for (const Declaration &declaration : declarations)
    if (declaration.identity == identity)
      return &declaration;
  return nullptr;
}
