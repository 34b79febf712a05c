// RDAT: what Direct3D reads of a library when it makes a state object.
//
// The validator makes this part anew and compares the bytes, so strings and
// lists are added in its order.

#include "Parts.h"

#include "llvm/ADT/SetVector.h"

#include <map>
#include <set>

namespace mlir::hlslres::dxil {

namespace {

constexpr uint32_t noReference = UINT32_MAX;

/// What a function and those that it calls ask of their place.
struct Needs {
  bool merge(const Needs &other) {
    Needs old = *this;
    minor = std::max(minor, other.minor);
    stages &= other.stages;
    derives |= other.derives;
    needsGroup |= other.needsGroup;
    return std::tie(minor, stages, derives, needsGroup) !=
           std::tie(old.minor, old.stages, old.derives, old.needsGroup);
  }

  int minor = 0;
  unsigned stages = 0xFFFF;
  bool derives = false, needsGroup = false;
};

struct FunctionFacts {
  Needs needs;
  /// By their places in the table.
  std::set<uint32_t> resources;
  llvm::SetVector<Operation *> callers;
  SmallVector<uint32_t> unresolved;
};

class RuntimeDataWriter {
public:
  explicit RuntimeDataWriter(const Shader &shader) : shader(shader) {
    addString("");
  }
  Bytes write();

private:
  uint32_t addString(StringRef text);
  uint32_t addList(ArrayRef<uint32_t> items);
  void addResources();
  void study(LLVM::LLVMFuncOp function, const SymbolTable &symbols);
  void studyFunctions();
  void addFunction(LLVM::LLVMFuncOp function, const Entry *entry);
  void addSubobject(SubobjectOp subobject);

  const Shader &shader;
  Bytes strings, rawBytes;
  llvm::StringMap<uint32_t> stringOffsets, byteOffsets;
  std::map<SmallVector<uint32_t>, uint32_t> listOffsets;
  SmallVector<uint32_t> lists, resources, functions, subobjects;
  /// The place of each resource in the table.
  DenseMap<Operation *, uint32_t> places;
  DenseMap<Operation *, FunctionFacts> facts;
};

constexpr uint32_t resourceWords = 8, functionWords = 13, subobjectWords = 6;

} // namespace

uint32_t RuntimeDataWriter::addString(StringRef text) {
  auto [known, isNew] = stringOffsets.try_emplace(text);
  if (isNew)
    known->second = appendName(strings, text);
  return known->second;
}

uint32_t RuntimeDataWriter::addList(ArrayRef<uint32_t> items) {
  auto [known, isNew] =
      listOffsets.try_emplace(SmallVector<uint32_t>(items), lists.size());
  if (isNew) {
    lists.push_back(items.size());
    llvm::append_range(lists, items);
  }
  return known->second;
}

void RuntimeDataWriter::addResources() {
  for (auto [index, op] : llvm::enumerate(shader.listResources())) {
    ResourceOp resource = op;
    places[resource] = index;
    uint32_t flags = resource.getCoherent() | resource.getCounter() << 1 |
                     resource.getRasterizerOrdered() << 2 |
                     resource.getAtomic64() << 4;
    resources.append({uint32_t(resource.getRegisterClass()),
                      uint32_t(resource.getKind()), resource.getId(),
                      resource.getSpace(), resource.getLowerBound(),
                      getUpperBound(resource),
                      addString(resource.getResourceName()), flags});
  }
}

static Needs getNeeds(IntrinsicOpInterface op) {
  const IntrinsicInfo &info = op.getInfo();
  Needs needs{info.libraryMinor, info.stages, info.derives};
  if (info.access == Access::Atomic && op.getOverload().isInteger(64))
    needs.minor = 6;
  if (auto barrier = dyn_cast<BarrierOp>(*op);
      barrier && needsThreadGroup(barrier)) {
    constexpr unsigned workGraphNode = 1 << 15;
    needs.needsGroup = true;
    needs.stages = getStageBit(ShaderKind::Library) | workGraphNode |
                   getStageBit(ShaderKind::Compute) |
                   getStageBit(ShaderKind::Mesh) |
                   getStageBit(ShaderKind::Amplification);
  }
  return needs;
}

void RuntimeDataWriter::study(LLVM::LLVMFuncOp function,
                              const SymbolTable &symbols) {
  function.walk([&](Operation *op) {
    if (auto call = dyn_cast<LLVM::CallOp>(op))
      facts[symbols.lookup(*call.getCallee())].callers.insert(function);
    FunctionFacts &own = facts[function];
    if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
      own.needs.needsGroup |= address.getType().getAddressSpace() != 0;
    if (auto intrinsic = dyn_cast<IntrinsicOpInterface>(op))
      own.needs.merge(getNeeds(intrinsic));
    if (auto handle = dyn_cast<CreateHandleForLibOp>(op))
      own.resources.insert(places.lookup(shader.findResource(handle)));
  });
}

void RuntimeDataWriter::studyFunctions() {
  SymbolTable symbols(shader.module);
  for (LLVM::LLVMFuncOp function : shader.functions)
    study(function, symbols);
  for (LLVM::LLVMFuncOp function : shader.functions)
    if (function.isExternal())
      for (Operation *caller : facts[function].callers)
        facts[caller].unresolved.push_back(addString(getLinkName(function)));
  SmallVector<Operation *> pending(shader.functions.begin(),
                                   shader.functions.end());
  while (!pending.empty()) {
    const FunctionFacts &callee = facts[pending.pop_back_val()];
    for (Operation *caller : callee.callers)
      if (facts[caller].needs.merge(callee.needs))
        pending.push_back(caller);
  }
}

static int getLeastModel(ShaderFlags flags) {
  using F = ShaderFlags;
  constexpr std::pair<F, int> models[] = {
      {F::SampleCmpGradientOrBias | F::ExtendedCommandInfo, 8},
      {F::AdvancedTextureOps | F::WriteableMSAATextures, 7},
      {F::AtomicInt64OnTypedResource | F::AtomicInt64OnGroupShared |
           F::AtomicInt64OnHeapResource | F::ResourceDescriptorHeapIndexing |
           F::SamplerDescriptorHeapIndexing,
       6},
      {F::RaytracingTier1_1 | F::SamplerFeedback, 5},
      {F::ShadingRate, 4}};
  for (auto [some, minor] : models)
    if (bitEnumContainsAny(flags, some))
      return minor;
  if (bitEnumContainsAll(flags,
                         F::LowPrecisionPresent | F::UseNativeLowPrecision))
    return 2;
  return bitEnumContainsAny(flags, F::ViewID | F::Barycentrics);
}

static int getLeastModel(const Entry &entry, bool derives) {
  if (entry.waveSize.maximum)
    return 8;
  if (entry.waveSize.minimum || (derives && hasThreadGroups(entry.stage)))
    return 6;
  return getFirstMinorModel(entry.stage);
}

void RuntimeDataWriter::addFunction(LLVM::LLVMFuncOp function,
                                    const Entry *entry) {
  const FunctionFacts &own = facts[function];
  StringRef name = getLinkName(function), plain = name;
  if (plain.consume_front("\01?"))
    plain = plain.split('@').first;
  functions.append({addString(name), addString(plain)});
  SmallVector<uint32_t> resources(own.resources.begin(), own.resources.end());
  for (ArrayRef<uint32_t> list :
       {ArrayRef<uint32_t>(resources), ArrayRef<uint32_t>(own.unresolved)})
    functions.push_back(list.empty() ? noReference : addList(list));

  // These two count the declarations, which belong to no function.
  ShaderFlags flags =
      bitEnumClear(getLibraryFlags(function),
                   ShaderFlags::Max64UAVs | ShaderFlags::UAVsAtEveryStage);
  uint64_t features = getFeatures(flags) | uint64_t(own.needs.derives) << 40 |
                      uint64_t(own.needs.needsGroup) << 41;
  ShaderKind stage = entry ? entry->stage : ShaderKind::Library;
  int minor = std::max({own.needs.minor, getLeastModel(flags),
                        entry ? getLeastModel(*entry, own.needs.derives) : 0});
  bool hasPayload = isRayStage(stage) && stage != ShaderKind::Intersection;
  WaveSize wave = entry ? entry->waveSize : WaveSize();
  functions.append({uint32_t(stage), hasPayload ? entry->payloadBytes : 0,
                    hasPayload ? entry->attributeBytes : 0, uint32_t(features),
                    uint32_t(features >> 32),
                    own.needs.stages & (entry ? getStageBit(stage) : 0xFFFF),
                    uint32_t(stage) << 16 | 0x60 | minor,
                    wave.minimum | std::max(wave.minimum, wave.maximum) << 8,
                    noReference});
}

void RuntimeDataWriter::addSubobject(SubobjectOp subobject) {
  // In the order of SubobjectKind.
  constexpr uint32_t kinds[] = {0, 1, 2, 8, 9, 10, 11, 12};
  SubobjectKind kind = subobject.getKind();
  SmallVector<uint32_t> record{kinds[unsigned(kind)],
                               addString(subobject.getSubobjectName())};
  SmallVector<uint32_t> names;
  for (StringRef name : subobject.getNames().getAsValueRange<StringAttr>())
    names.push_back(addString(name));
  ArrayRef<int32_t> numbers = subobject.getNumbers();
  if (kind == SubobjectKind::GlobalRootSignature ||
      kind == SubobjectKind::LocalRootSignature) {
    StringRef bytes(reinterpret_cast<const char *>(numbers.data()),
                    numbers.size() * sizeof(int32_t));
    auto [known, isNew] = byteOffsets.try_emplace(bytes, rawBytes.size());
    if (isNew)
      llvm::append_range(rawBytes, bytes);
    record.append({known->second, uint32_t(bytes.size())});
  } else if (kind == SubobjectKind::Association && !names.empty()) {
    record.append({names.front(), addList(ArrayRef(names).drop_front())});
  } else {
    llvm::append_range(record, numbers);
    llvm::append_range(record, names);
  }
  record.resize(subobjectWords);
  subobjects.append(record);
}

static Bytes makeTable(ArrayRef<uint32_t> words, uint32_t wordsPerRecord) {
  Bytes table;
  if (words.empty())
    return table;
  appendWord(table, words.size() / wordsPerRecord);
  appendWord(table, wordsPerRecord * sizeof(uint32_t));
  appendRecords(table, words);
  return table;
}

Bytes RuntimeDataWriter::write() {
  addResources();
  studyFunctions();
  DenseMap<Operation *, const Entry *> entries;
  for (const Entry &entry : shader.entries)
    entries[entry.function] = &entry;
  for (LLVM::LLVMFuncOp function : shader.functions)
    if (!function.isExternal())
      addFunction(function, entries.lookup(function));
  for (SubobjectOp subobject : shader.subobjects)
    addSubobject(subobject);

  Bytes listBytes;
  appendRecords(listBytes, ArrayRef(lists));
  // Each with the number of its type.
  SmallVector<std::pair<uint32_t, Bytes>, 6> parts{
      {1, strings},
      {3, makeTable(resources, resourceWords)},
      {4, makeTable(functions, functionWords)},
      {2, listBytes},
      {5, rawBytes},
      {6, makeTable(subobjects, subobjectWords)}};
  llvm::erase_if(parts, [](const auto &part) { return part.second.empty(); });
  constexpr uint32_t version = 0x10;
  Bytes header, body;
  appendWord(header, version);
  appendWord(header, parts.size());
  for (auto &[type, contents] : parts) {
    padToWords(contents);
    appendWord(header, (2 + parts.size()) * sizeof(uint32_t) + body.size());
    appendWord(body, type);
    appendWord(body, contents.size());
    body.append(contents);
  }
  header.append(body);
  return header;
}

Bytes encodeRuntimeData(const Shader &shader) {
  return RuntimeDataWriter(shader).write();
}

} // namespace mlir::hlslres::dxil
