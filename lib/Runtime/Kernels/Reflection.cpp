#include "Reflection.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace runner {

static bool fromJSON(const json::Value &value, KernelMember &member,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", member.name) &&
         fields.map("offset", member.offset) && fields.map("size", member.size);
}

static bool fromJSON(const json::Value &value, MatrixProduct &product,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("m", product.m) && fields.map("n", product.n) &&
         fields.map("k", product.k) && fields.map("aType", product.aType) &&
         fields.map("bType", product.bType) &&
         fields.map("resultType", product.resultType);
}

/// Null if `object` is none, or lacks the field.
static const json::Value *getField(const json::Value *object, StringRef name) {
  return object && object->getAsObject() ? object->getAsObject()->get(name)
                                         : nullptr;
}

static Error readResource(const json::Value &value, json::Path::Root &root,
                          std::vector<KernelResource> &resources) {
  KernelResource resource;
  std::string kind, access;
  uint64_t count = 0;
  json::ObjectMapper fields(value, root);
  if (!fields || !fields.map("name", resource.name) ||
      !fields.map("kind", kind) || !fields.map("access", access) ||
      !fields.map("count", count))
    return root.getError();
  resource.isWritten = StringRef(access).contains("write");

  const json::Value *place = getField(&value, "vulkan");
  for (const json::Value *part : {place, getField(place, "counter")}) {
    if (!part)
      continue;
    std::string type;
    json::ObjectMapper details(*part, root);
    if (!details || !details.mapOptional("descriptorType", type) ||
        !details.mapOptional("set", resource.set) ||
        !details.mapOptional("binding", resource.binding) ||
        !details.mapOptional("size", resource.size) ||
        !details.mapOptional("members", resource.members))
      return root.getError();
    if (type == "VK_DESCRIPTOR_TYPE_STORAGE_BUFFER")
      resource.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    else if (type == "VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER")
      resource.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    if (count != 1 || (!resource.type && !type.empty()))
      return createStringError(
          "'" + resource.name + "' is " +
          (count == 1 ? "a " + kind : "an array of resources") +
          ", and a launch takes only structured, byte-address and constant "
          "buffers; hlslres-run takes all");
    for (const KernelResource &other : resources)
      if (resource.type && other.type && resource.set == other.set &&
          resource.binding == other.binding)
        return createStringError(
            "'" + other.name + "' and '" + resource.name +
            "' share a binding, so a launch cannot give each its own memory");
    resources.push_back(resource);
    resource = {resource.name + ".counter"};
    resource.isWritten = true;
  }
  return Error::success();
}

Expected<KernelReflection> KernelReflection::read(const json::Value &json) {
  const json::Value *entries = getField(&json, "entryPoints");
  const json::Value *resources = getField(&json, "resources");
  const json::Array *list = entries ? entries->getAsArray() : nullptr;
  const json::Value *entry =
      list && list->size() == 1 ? &list->front() : nullptr;
  const json::Value *vulkan = getField(entry, "vulkan");
  if (!vulkan || !getField(entry, "threadGroupSize") || !resources ||
      !resources->getAsArray())
    return createStringError(
        "only one compute shader that is compiled for Vulkan can be launched");

  KernelReflection result;
  std::vector<uint64_t> threads;
  json::Path::Root root("reflection");
  json::ObjectMapper fields(*entry, root);
  if (!fields.map("name", result.name) ||
      !fields.map("threadGroupSize", threads) || threads.size() != 3 ||
      !fields.map("vulkan", result.needs) ||
      !json::ObjectMapper(*vulkan, root)
           .mapOptional("matrixProducts", result.matrixProducts))
    return root.getError();
  copy(threads, result.threads.begin());
  for (const json::Value &resource : *resources->getAsArray())
    if (Error error = readResource(resource, root, result.resources))
      return error;
  return result;
}

static bool offers(const MatrixProperties &offer, const MatrixProduct &wish) {
  auto isNamed = [](VkComponentTypeNV type, StringRef name) {
    // In the order of VkComponentTypeKHR.
    constexpr StringLiteral names[] = {"FLOAT16", "FLOAT32", "FLOAT64", "SINT8",
                                       "SINT16",  "SINT32",  "SINT64",  "UINT8",
                                       "UINT16",  "UINT32"};
    return size_t(type) < std::size(names) && name.contains(names[type]);
  };
  return offer.m == wish.m && offer.n == wish.n && offer.k == wish.k &&
         isNamed(offer.aType, wish.aType) && isNamed(offer.bType, wish.bType) &&
         isNamed(offer.cType, wish.resultType) &&
         isNamed(offer.resultType, wish.resultType) && !offer.saturates &&
         offer.scope == VK_SCOPE_SUBGROUP_NV;
}

Error KernelReflection::check(const Device &device) const {
  auto lacks = [&](const Twine &what) {
    return createStringError("'" + name + "' needs " + what + ", which '" +
                             device.properties.deviceName + "' lacks");
  };
  if (needs.apiVersion > device.features.apiVersion)
    return lacks("Vulkan 1." + Twine(VK_API_VERSION_MINOR(needs.apiVersion)));
  for (const std::string &feature : needs.features)
    if (!device.has(feature))
      return lacks(feature);
  for (const MatrixProduct &product : matrixProducts)
    if (none_of(device.matrixProducts,
                [&](auto &offer) { return offers(offer, product); }))
      return lacks(formatv("a {0}x{1}x{2} matrix product of {3} into {4}",
                           product.m, product.n, product.k, product.aType,
                           product.resultType));
  if (is_contained(needs.features, "cooperativeMatrix") &&
      threads[0] % device.subgroups.subgroupSize != 0)
    return lacks("a subgroup size that divides its " + Twine(threads[0]) +
                 " threads");

  const VkPhysicalDeviceLimits &limits = device.properties.limits;
  if (!equal(threads, limits.maxComputeWorkGroupSize, std::less_equal()) ||
      uint64_t(threads[0]) * threads[1] * threads[2] >
          limits.maxComputeWorkGroupInvocations)
    return lacks(formatv("groups of {0}x{1}x{2} threads", threads[0],
                         threads[1], threads[2]));
  if (resources.size() > Queue::maxDescriptors ||
      count_if(resources, [](const KernelResource &resource) {
        return resource.type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
      }) > limits.maxPerStageDescriptorStorageBuffers)
    return lacks("room for " + Twine(resources.size()) + " buffers");
  for (const KernelResource &resource : resources) {
    if (resource.set >=
        std::min(limits.maxBoundDescriptorSets, Queue::maxDescriptors))
      return lacks("descriptor set " + Twine(resource.set));
    if (!resource.type && resource.size > limits.maxPushConstantsSize)
      return lacks(Twine(resource.size) + " bytes of push constants");
  }
  return Error::success();
}

} // namespace runner
