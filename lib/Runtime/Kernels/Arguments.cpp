#include "Arguments.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;
using namespace runner;

bool runner::fromJSON(const json::Value &value, ArgumentType &type,
                      json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("rank", type.rank) &&
         fields.map("elementSize", type.elementSize) &&
         fields.mapOptional("lanes", type.lanes) &&
         fields.mapOptional("isIndex", type.isIndex) &&
         fields.mapOptional("staticSize", type.staticSize);
}

static const ArgumentType indexType{std::nullopt, sizeof(int64_t), 1, true};

template <typename T>
static T readAs(const void *address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

LaunchMemory::LaunchMemory(const Kernel &kernel)
    : kernel(kernel), constants(kernel.find(kernel.name + "_constants")) {
  if (constants)
    reserve(*constants, constants->size);
}

Span LaunchMemory::reserve(const KernelResource &resource, size_t size) {
  return spans[resource.name] = {storage.emplace_back(size, 0).data(), size};
}

Error LaunchMemory::addNumbers(const std::string &name,
                               const ArgumentType &type, const void *lanes) {
  // The kernel has `index` and the narrowest integers as 32 bits.
  size_t stride = type.isIndex || type.elementSize == 1 ? 4 : type.elementSize;
  char *target = nullptr;
  if (const KernelResource *own = kernel.find(kernel.name + "_" + name))
    target = reserve(*own, std::max(own->size, stride * type.lanes)).data;
  else if (constants)
    for (const KernelMember &member : constants->members)
      if (member.name == name &&
          member.offset + stride * type.lanes <= constants->size)
        target = spans[constants->name].data + member.offset;
  for (size_t lane = 0; target && lane < type.lanes; ++lane) {
    const char *source =
        static_cast<const char *>(lanes) + lane * type.elementSize;
    if (int64_t value = type.isIndex ? readAs<int64_t>(source) : 0;
        !isInt<32>(value) && !isUInt<32>(value))
      return createStringError(name + " of '" + kernel.name + "' is " +
                               Twine(value) +
                               ", but an index has 32 bits there");
    std::memcpy(target + lane * stride, source,
                std::min<size_t>(stride, type.elementSize));
  }
  return Error::success();
}

Error LaunchMemory::addMemRef(const std::string &name, const ArgumentType &type,
                              ArrayRef<void *> fields) {
  char *base = readAs<char *>(fields[1]);
  ArrayRef<void *> sizes = fields.slice(3, *type.rank);
  ArrayRef<void *> strides = fields.take_back(*type.rank);
  Error error = addNumbers(name + "_offset", indexType, fields[2]);
  uint64_t end = readAs<int64_t>(fields[2]) + 1;
  bool isEmpty = false;
  for (auto [dimension, size, stride] : enumerate(sizes, strides)) {
    std::string number = std::to_string(dimension);
    if (error ||
        (error = addNumbers(name + "_size" + number, indexType, size)) ||
        (error = addNumbers(name + "_stride" + number, indexType, stride)))
      return error;
    isEmpty |= readAs<int64_t>(size) == 0;
    end = SaturatingMultiplyAdd<uint64_t>(
        readAs<int64_t>(size) - 1,
        std::max<int64_t>(readAs<int64_t>(stride), 0), end);
  }
  spans[kernel.name + "_" + name] = {
      base, isEmpty ? 0 : SaturatingMultiply(end, type.elementSize)};
  return error;
}

Error LaunchMemory::add(ArrayRef<ArgumentType> types,
                        ArrayRef<void *> parameters,
                        std::array<int64_t, 3> groups) {
  auto countFields = [](const ArgumentType &type) {
    return type.rank ? 3 + 2 * *type.rank : 1;
  };
  bool hasBarePointers = parameters.size() == types.size();
  if (size_t expected = sum_of(map_range(types, countFields));
      !hasBarePointers && parameters.size() != expected)
    return createStringError("'" + kernel.name + "' takes " + Twine(expected) +
                             " parameters, not " + Twine(parameters.size()));
  for (auto [number, type] : enumerate(types)) {
    std::string name = "arg" + std::to_string(number);
    ArrayRef<void *> fields =
        parameters.take_front(hasBarePointers ? 1 : countFields(type));
    parameters = parameters.drop_front(fields.size());
    if (type.rank && hasBarePointers)
      spans[kernel.name + "_" + name] = {readAs<char *>(fields[0]),
                                         type.staticSize};
    else if (Error error = type.rank ? addMemRef(name, type, fields)
                                     : addNumbers(name, type, fields[0]))
      return error;
  }
  ArgumentType grid = indexType;
  grid.lanes = groups.size();
  return addNumbers("grid_size", grid, groups.data());
}
