#include "Device.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace runner;

Error runner::toError(VkResult result, const Twine &action) {
  if (result >= VK_SUCCESS)
    return Error::success();
  std::string cause = "Vulkan's error " + std::to_string(result);
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY ||
      result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
    cause = "out of memory";
  else if (result == VK_ERROR_DEVICE_LOST)
    cause = "the device is lost";
  else if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
    cause = "no driver is installed; lavapipe, in mesa-vulkan-drivers, needs "
            "no GPU";
  else if (result == VK_ERROR_LAYER_NOT_PRESENT)
    cause = "Khronos' validation layer is not installed";
  return createStringError("cannot " + action + ": " + cause);
}

void runner::waitForWrites(VkCommandBuffer commands) {
  VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                      VK_ACCESS_MEMORY_WRITE_BIT,
                      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                           VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &all, 0, nullptr, 0, nullptr);
}

/// Calls one of Vulkan's functions that count and then fill a list.
template <typename Item, typename Function, typename... Arguments>
static std::vector<Item> listAll(Function function, Arguments... arguments) {
  uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  function(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

static VkBool32 passMessage(VkDebugUtilsMessageSeverityFlagBitsEXT,
                            VkDebugUtilsMessageTypeFlagsEXT,
                            const VkDebugUtilsMessengerCallbackDataEXT *data,
                            void *listener) {
  reinterpret_cast<void (*)(const char *)>(listener)(data->pMessage);
  return VK_FALSE;
}

static Expected<VkInstance> createInstance(const DeviceOptions &options) {
  bool validates = options.onValidationMessage;
  VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  application.apiVersion = options.onlyFeatures
                               ? options.onlyFeatures->apiVersion
                               : VK_API_VERSION_1_3;
  VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  info.pApplicationInfo = &application;
  const char *layer = "VK_LAYER_KHRONOS_validation";
  const char *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  info.enabledLayerCount = info.enabledExtensionCount = validates;
  info.ppEnabledLayerNames = &layer;
  info.ppEnabledExtensionNames = &extension;
  VkInstance instance;
  if (Error error =
          toError(vkCreateInstance(&info, nullptr, &instance), "start Vulkan"))
    return error;
  if (!validates)
    return instance;

  VkDebugUtilsMessengerCreateInfoEXT listener{
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT};
  listener.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                             VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
  listener.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
  listener.pfnUserCallback = passMessage;
  listener.pUserData = reinterpret_cast<void *>(options.onValidationMessage);
  auto listen = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  VkDebugUtilsMessengerEXT messenger;
  if (Error error = toError(listen(instance, &listener, nullptr, &messenger),
                            "listen to the validation layer"))
    return error;
  return instance;
}

/// The lowest is the best.
static size_t getRank(VkPhysicalDeviceType type) {
  constexpr VkPhysicalDeviceType order[] = {
      VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
      VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
      VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_CPU};
  return find(order, type) - order;
}

static Error choosePhysicalDevice(VkInstance instance, Device &device) {
  std::string wanted =
      sys::Process::GetEnv("HLSLRES_VULKAN_DEVICE").value_or("");
  std::string names;
  device.physical = VK_NULL_HANDLE;
  for (VkPhysicalDevice physical :
       listAll<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    names += (Twine(names.empty() ? "'" : ", '") + properties.deviceName + "'")
                 .str();
    if (StringRef(properties.deviceName).contains_insensitive(wanted) &&
        properties.apiVersion >= VK_API_VERSION_1_1 &&
        (!device.physical || getRank(properties.deviceType) <
                                 getRank(device.properties.deviceType))) {
      device.physical = physical;
      device.properties = properties;
    }
  }
  if (device.physical)
    return Error::success();
  return createStringError(
      "there is no device with Vulkan 1.1" +
      (wanted.empty() ? "" : " whose name holds '" + wanted + "'") +
      (names.empty() ? "" : "; found " + names));
}

/// Prefers a family that draws too.
static void chooseQueueFamily(Device &device) {
  auto families = listAll<VkQueueFamilyProperties>(
      vkGetPhysicalDeviceQueueFamilyProperties, device.physical);
  auto best = max_element(families, [](auto &left, auto &right) {
    constexpr VkQueueFlags useful =
        VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    return (left.queueFlags & useful) < (right.queueFlags & useful);
  });
  device.queueFamily = best - families.begin();
  device.hasTimestamps = best->timestampValidBits != 0;
}

static void takeAllFeatures(Device &device, bool validates) {
  Features &features = device.features;
  features.apiVersion =
      std::min<uint32_t>(device.properties.apiVersion, VK_API_VERSION_1_3);
  // An older validation layer would refuse the newer structures.
  if (!validates)
    for (const VkExtensionProperties &offered : listAll<VkExtensionProperties>(
             vkEnumerateDeviceExtensionProperties, device.physical, nullptr))
      if (Features::isKnownExtension(offered.extensionName))
        features.extensions.insert(offered.extensionName);
  vkGetPhysicalDeviceFeatures2(device.physical, features.link());
}

Expected<std::unique_ptr<Device>> Device::open(const DeviceOptions &options) {
  Expected<VkInstance> instance = createInstance(options);
  if (!instance)
    return instance.takeError();
  auto device = std::make_unique<Device>();
  if (Error error = choosePhysicalDevice(*instance, *device))
    return error;
  chooseQueueFamily(*device);
  Features &features = device->features;
  if (options.onlyFeatures) {
    features = *options.onlyFeatures;
  } else {
    takeAllFeatures(*device, options.onValidationMessage);
    VkPhysicalDeviceProperties2 all{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &device->subgroups};
    vkGetPhysicalDeviceProperties2(device->physical, &all);
  }
  features.settleExtensions();
  if (device->has("cooperativeMatrix"))
    device->matrixProducts = listAll<MatrixProperties>(
        reinterpret_cast<VkResult (*)(VkPhysicalDevice, uint32_t *,
                                      MatrixProperties *)>(
            vkGetInstanceProcAddr(
                *instance,
                "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR")),
        device->physical);

  float priority = 1;
  VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  queue.queueFamilyIndex = device->queueFamily;
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;
  std::vector<const char *> extensions;
  for (const std::string &name : features.extensions)
    extensions.push_back(name.c_str());
  VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                          features.link()->pNext};
  info.pEnabledFeatures = &features.v10.features;
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();
  if (Error error = toError(
          vkCreateDevice(device->physical, &info, nullptr, &device->handle),
          Twine("open '") + device->properties.deviceName + "'"))
    return error;
  vkGetDeviceQueue(device->handle, device->queueFamily, 0, &device->queue);
  return device;
}

bool Device::has(StringRef feature) const {
  if (feature.consume_front("VK_SUBGROUP_FEATURE_")) {
    // In the order of their bits.
    constexpr StringLiteral bits[] = {"BASIC_BIT",      "VOTE_BIT",
                                      "ARITHMETIC_BIT", "BALLOT_BIT",
                                      "SHUFFLE_BIT",    "SHUFFLE_RELATIVE_BIT",
                                      "CLUSTERED_BIT",  "QUAD_BIT"};
    return subgroups.supportedOperations >> (find(bits, feature) - bits) & 1;
  }
  if (feature == "VK_KHR_relaxed_block_layout")
    return features.apiVersion >= VK_API_VERSION_1_1;
  const VkBool32 *flag = const_cast<Features &>(features).find(feature);
  return flag ? *flag : features.extensions.count(feature.str());
}

Expected<uint32_t>
Device::findMemoryType(uint32_t allowed, VkMemoryPropertyFlags flags,
                       VkMemoryPropertyFlags preferred) const {
  VkPhysicalDeviceMemoryProperties memories;
  vkGetPhysicalDeviceMemoryProperties(physical, &memories);
  for (VkMemoryPropertyFlags wanted : {flags | preferred, flags})
    for (uint32_t type = 0; type < memories.memoryTypeCount; ++type)
      if ((allowed >> type & 1) &&
          (memories.memoryTypes[type].propertyFlags & wanted) == wanted)
        return type;
  return createStringError("the device has no suitable type of memory");
}
