// The JSON form of a binding lock.

#include "HLSLRes/Bindings/Lock.h"

#include "LockEditor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::hlslres;
namespace json = llvm::json;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;

static constexpr int64_t version = 2;

namespace {
struct SlotField {
  StringLiteral name, space, number;
  std::optional<Slot> BindingLock::Entry::*slot;
};
} // namespace

static constexpr SlotField slotFields[] = {
    {"d3d12", "space", "register", &BindingLock::Entry::d3d12},
    {"vulkan", "set", "binding", &BindingLock::Entry::vulkan},
    {"vulkanCounter", "set", "binding", &BindingLock::Entry::vulkanCounter}};

namespace {
/// A lock's text with the objects in its lists cut out. LLVM's JSON objects
/// take kilobytes each, so these are parsed one at a time.
struct Outline {
  struct Item {
    StringRef text;
    unsigned line;
  };
  /// Has each item's index in its place.
  std::string text;
  std::vector<Item> items;
};
} // namespace

static Expected<Outline> cutOutItems(StringRef text) {
  // LLVM's parser recurses without a limit.
  constexpr int maxDepth = 64, itemDepth = 3;
  Outline outline;
  int depth = 0;
  unsigned line = 1, firstLine = 0;
  size_t copied = 0, start = StringRef::npos;
  bool inString = false;
  for (size_t i = 0; i < text.size(); ++i) {
    line += text[i] == '\n';
    if (text[i] == '"') {
      inString = !inString;
    } else if (inString) {
      i += text[i] == '\\';
    } else if (text[i] == '{' || text[i] == '[') {
      if (++depth > maxDepth)
        return createStringError("it nests too deeply");
      if (depth == itemDepth && text[i] == '{')
        std::tie(start, firstLine) = std::pair(i, line);
    } else if ((text[i] == '}' || text[i] == ']') && depth-- == itemDepth &&
               start != StringRef::npos) {
      outline.text += text.slice(copied, start);
      outline.text += llvm::utostr(outline.items.size());
      outline.text.append(line - firstLine, '\n');
      copied = i + 1;
      outline.items.push_back(
          {text.slice(std::exchange(start, StringRef::npos), copied),
           firstLine});
    }
  }
  outline.text += text.substr(copied);
  return outline;
}

/// Calls `parse` with each object of a list of the outline, and its line.
static Error
forEachItem(const Outline &outline, const json::Array &list,
            function_ref<Error(const json::Object &, unsigned)> parse) {
  for (const json::Value &element : list) {
    uint64_t index = element.getAsUINT64().value_or(UINT64_MAX);
    if (index >= outline.items.size())
      return createStringError("a list holds what is no object");
    const Outline::Item &item = outline.items[index];
    Expected<json::Value> value = json::parse(item.text);
    if (!value)
      return createStringError("it is not JSON from line " + Twine(item.line) +
                               " on: " + toString(value.takeError()));
    if (Error error = parse(*value->getAsObject(), item.line))
      return error;
  }
  return Error::success();
}

static std::optional<uint32_t> getNumber(const json::Object &object,
                                         StringRef key) {
  const json::Value *value = object.get(key);
  std::optional<uint64_t> number = value ? value->getAsUINT64() : std::nullopt;
  if (!number || *number >= endOfSpace)
    return std::nullopt;
  return *number;
}

/// Whether the compiler has put the entry on another's place, as written.
static bool isShared(const json::Object &object) {
  return object.getBoolean("shared").value_or(false);
}

static Error parseEntry(const json::Object &object, BindingLock::Entry &entry) {
  auto resourceClass =
      symbolizeResourceClass(object.getString("class").value_or(""));
  std::optional<uint32_t> count = getNumber(object, "count");
  if (!resourceClass || !count)
    return createStringError("needs a \"class\" and a \"count\"");
  entry.resourceClass = *resourceClass;
  entry.count = *count;

  entry.isFromVersion1 = object.getInteger("fromVersion") == 1;
  size_t numFields = 3 + entry.isFromVersion1 + isShared(object);
  for (const SlotField &field : slotFields) {
    const json::Value *value = object.get(field.name);
    if (!value)
      continue;
    const json::Object *slot = value->getAsObject();
    if (!slot || slot->size() != 2 || !getNumber(*slot, field.space) ||
        !getNumber(*slot, field.number))
      return createStringError("needs a \"" + field.space + "\" and a \"" +
                               field.number + "\" in \"" + field.name + "\"");
    entry.*field.slot =
        Slot{*getNumber(*slot, field.space), *getNumber(*slot, field.number)};
    ++numFields;
  }
  // Writing the lock again would drop it.
  if (object.size() != numFields)
    return createStringError("has an unknown field");
  if (entry.d3d12 && getRangeEnd(entry.d3d12->number, *count) > endOfSpace)
    return createStringError("passes the last register");
  return Error::success();
}

static Error parseResources(const Outline &outline, const json::Array &list,
                            bool isVersion1, BindingLock &lock) {
  DenseSet<const BindingLock::Entry *> shared;
  auto parseOne = [&](const json::Object &object, unsigned line) -> Error {
    std::optional<StringRef> name = object.getString("name");
    if (!name)
      return createStringError("a resource has no \"name\"");
    auto [found, isNew] = lock.entries.try_emplace(name->str());
    BindingLock::Entry &entry = found->second;
    if (!isNew)
      return createStringError("'" + *name + "' is recorded twice, on lines " +
                               Twine(entry.line) + " and " + Twine(line));
    if (Error error = parseEntry(object, entry))
      return createStringError("'" + *name + "' " + toString(std::move(error)));
    entry.line = line;
    entry.isFromVersion1 |= isVersion1;
    // Version 1 did not say, so its overlaps are judged when they are used.
    if (isVersion1 || isShared(object))
      shared.insert(&entry);
    return Error::success();
  };
  if (Error error = forEachItem(outline, list, parseOne))
    return error;
  for (const LockedOverlap &overlap : findOverlaps(lock))
    if (!shared.contains(overlap.first.entry) ||
        !shared.contains(overlap.second.entry))
      return createStringError(overlap.describe());
  return Error::success();
}

static Error parseLink(const json::Object &object, BindingLock::Link &link) {
  const json::Value *shaders = object.get("shaders");
  const json::Value *words = object.get("rootSignature");
  std::vector<std::string> names;
  json::Path::Root path;
  if (object.size() != 2 || !shaders || !words ||
      !json::fromJSON(*shaders, names, path) ||
      !json::fromJSON(*words, link.rootSignature, path))
    return createStringError(
        "a link must hold just \"shaders\" and a \"rootSignature\"");
  link.shaders.insert(names.begin(), names.end());
  return Error::success();
}

Expected<BindingLock> BindingLock::parse(StringRef text) {
  Expected<Outline> outline = cutOutItems(text);
  if (!outline)
    return outline.takeError();
  Expected<json::Value> value = json::parse(outline->text);
  if (!value)
    return createStringError("it is not JSON: " + toString(value.takeError()));
  const json::Object *root = value->getAsObject();
  std::optional<int64_t> found =
      root ? root->getInteger("version") : std::nullopt;
  if (!found)
    return createStringError("it has no \"version\"");
  if (*found < 1 || *found > version)
    return createStringError("it has version " + Twine(*found) +
                             ", and this compiler reads up to version " +
                             Twine(version));
  const json::Array *resources = root->getArray("resources");
  const json::Array *links = root->getArray("links");
  if (!resources || root->size() != (links ? 3 : 2))
    return createStringError("it must hold just a \"version\" and lists of "
                             "\"resources\" and \"links\"");

  BindingLock lock;
  if (Error error = parseResources(*outline, *resources, *found == 1, lock))
    return error;
  if (links)
    if (Error error = forEachItem(
            *outline, *links, [&](const json::Object &object, unsigned) {
              return parseLink(object, lock.links.emplace_back());
            }))
      return error;
  return lock;
}

static void printLinks(ArrayRef<BindingLock::Link> links, raw_ostream &os) {
  os << ",\n  \"links\": [";
  llvm::ListSeparator comma(",");
  for (const BindingLock::Link &link : links)
    os << comma
       << "\n    {\"shaders\": " << json::Value(json::Array(link.shaders))
       << ", \"rootSignature\": " << json::Value(link.rootSignature) << '}';
  os << "\n  ]";
}

void BindingLock::print(raw_ostream &os) const {
  DenseSet<const Entry *> shared;
  for (const LockedOverlap &overlap : findOverlaps(*this))
    shared.insert_range(std::array{overlap.first.entry, overlap.second.entry});

  os << "{\n  \"version\": " << version << ",\n  \"resources\": [";
  llvm::ListSeparator comma(",");
  for (const auto &[name, entry] : entries) {
    os << comma << "\n    {\"name\": " << json::Value(name) << ", \"class\": \""
       << stringifyResourceClass(entry.resourceClass)
       << "\", \"count\": " << entry.count;
    for (const SlotField &field : slotFields)
      if (std::optional<Slot> slot = entry.*field.slot)
        os << ", \"" << field.name << "\": {\"" << field.space
           << "\": " << slot->space << ", \"" << field.number
           << "\": " << slot->number << '}';
    if (shared.contains(&entry))
      os << ", \"shared\": true";
    if (entry.isFromVersion1)
      os << ", \"fromVersion\": 1";
    os << '}';
  }
  os << "\n  ]";
  if (!links.empty())
    printLinks(links, os);
  os << "\n}\n";
}
