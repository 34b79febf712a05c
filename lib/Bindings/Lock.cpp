// The JSON form of a binding lock.

#include "HLSLRes/Bindings/Lock.h"

#include "Intervals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::hlslres;
namespace json = llvm::json;
using llvm::createStringError;
using llvm::Error;
using llvm::Expected;

static constexpr int64_t version = 1;
/// The depth of a lock's own structure.
static constexpr unsigned maxDepth = 4;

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

/// LLVM's parser recurses without a limit.
static bool nestsTooDeep(StringRef text, unsigned limit) {
  int64_t depth = 0;
  bool inString = false;
  for (size_t i = 0; i < text.size() && depth <= limit; ++i) {
    if (text[i] == '"')
      inString = !inString;
    else if (inString)
      i += text[i] == '\\';
    else
      depth += (text[i] == '{' || text[i] == '[') -
               (text[i] == '}' || text[i] == ']');
  }
  return depth > limit;
}

static std::optional<uint32_t> getNumber(const json::Object &object,
                                         StringRef key) {
  const json::Value *value = object.get(key);
  std::optional<uint64_t> number = value ? value->getAsUINT64() : std::nullopt;
  if (!number || *number >= endOfSpace)
    return std::nullopt;
  return *number;
}

static Error parseEntry(const json::Object &object, BindingLock::Entry &entry) {
  auto resourceClass =
      symbolizeResourceClass(object.getString("class").value_or(""));
  std::optional<uint32_t> count = getNumber(object, "count");
  if (!resourceClass || !count)
    return createStringError("needs a \"class\" and a \"count\"");
  entry.resourceClass = *resourceClass;
  entry.count = *count;

  size_t numFields = 3;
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

Expected<BindingLock> BindingLock::parse(StringRef text) {
  // A newer version may nest deeper, and is still refused by its number.
  if (nestsTooDeep(text, 16 * maxDepth))
    return createStringError("it nests too deeply");
  Expected<json::Value> value = json::parse(text);
  if (!value)
    return createStringError("it is not JSON: " + toString(value.takeError()));
  const json::Object *root = value->getAsObject();
  std::optional<int64_t> found =
      root ? root->getInteger("version") : std::nullopt;
  if (!found)
    return createStringError("it has no \"version\"");
  if (*found != version)
    return createStringError("it has version " + Twine(*found) +
                             ", and this compiler reads version " +
                             Twine(version));
  const json::Array *resources = root->getArray("resources");
  if (!resources || root->size() != 2)
    return createStringError("it must hold just a \"version\" and a list of "
                             "\"resources\"");

  BindingLock lock;
  for (const json::Value &resource : *resources) {
    const json::Object *object = resource.getAsObject();
    std::optional<StringRef> name =
        object ? object->getString("name") : std::nullopt;
    if (!name)
      return createStringError("a resource has no \"name\"");
    auto [entry, isNew] = lock.entries.try_emplace(name->str());
    if (!isNew)
      return createStringError("'" + *name + "' is recorded twice");
    if (Error error = parseEntry(*object, entry->second))
      return createStringError("'" + *name + "' " + toString(std::move(error)));
  }
  return lock;
}

void BindingLock::print(raw_ostream &os) const {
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
    os << '}';
  }
  os << "\n  ]\n}\n";
}
