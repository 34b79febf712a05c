#include "Device.h"

#include "llvm/ADT/STLExtras.h"

using namespace runner;

void runner::check(VkResult result) {
  if (result < VK_SUCCESS)
    fail("a Vulkan call returned " + llvm::Twine(int(result)));
}

static VkBool32 failOnMessage(VkDebugUtilsMessageSeverityFlagBitsEXT,
                              VkDebugUtilsMessageTypeFlagsEXT,
                              const VkDebugUtilsMessengerCallbackDataEXT *data,
                              void *) {
  fail(llvm::Twine("the validation layer says: ") + data->pMessage);
}

static VkInstance createInstance(bool validate, uint32_t apiVersion) {
  VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  application.apiVersion = apiVersion;
  VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  info.pApplicationInfo = &application;
  const char *layer = "VK_LAYER_KHRONOS_validation";
  const char *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  info.enabledLayerCount = info.enabledExtensionCount = validate;
  info.ppEnabledLayerNames = &layer;
  info.ppEnabledExtensionNames = &extension;
  VkInstance instance;
  VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT)
    fail("Khronos' validation layer is not installed");
  check(result);
  if (!validate)
    return instance;

  VkDebugUtilsMessengerCreateInfoEXT listener{
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT};
  listener.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                             VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
  listener.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
  listener.pfnUserCallback = failOnMessage;
  auto listen = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  VkDebugUtilsMessengerEXT messenger;
  check(listen(instance, &listener, nullptr, &messenger));
  return instance;
}

static VkPhysicalDevice findDevice(bool validate, uint32_t apiVersion) {
  uint32_t count = 1;
  VkPhysicalDevice physical;
  check(vkEnumeratePhysicalDevices(createInstance(validate, apiVersion), &count,
                                   &physical));
  if (!count)
    fail("there is no Vulkan device");
  return physical;
}

static VkDevice createDevice(VkPhysicalDevice physical, VkDeviceCreateInfo info,
                             llvm::ArrayRef<const char *> extensions) {
  // Family 0 is lavapipe's only one.
  float priority = 1;
  VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();
  VkDevice device;
  check(vkCreateDevice(physical, &info, nullptr, &device));
  return device;
}

Device::Device(const ReflectedFeatures &features)
    : physical(findDevice(/*validate=*/true, features.apiVersion)) {
  VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
  info.pEnabledFeatures = &features.v10;
  if (features.apiVersion >= VK_API_VERSION_1_2)
    info.pNext = &features.v11;
  // Our own draws need this, whatever the shaders do.
  VkPhysicalDeviceVulkan13Features v13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
      const_cast<void *>(info.pNext)};
  v13.dynamicRendering = VK_TRUE;
  if (features.apiVersion >= VK_API_VERSION_1_3)
    info.pNext = &v13;
  std::vector<const char *> extensions;
  for (const std::string &name : features.extensions)
    extensions.push_back(name.c_str());
  handle = createDevice(physical, info, extensions);
}

Device::Device(bool validate)
    : physical(findDevice(validate, VK_API_VERSION_1_3)) {
  VkPhysicalDeviceVulkan13Features v13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
  VkPhysicalDeviceVulkan11Features v11{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
  VkPhysicalDeviceFeatures2 features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};

  // Feature structures by number, because older headers lack some of them.
  // For the same reason an older validation layer would refuse them.
  struct Extension {
    int structureType;
    void *next;
    VkBool32 flags[3];
    const char *name;
  } wanted[] = {
      {1000234000, nullptr, {}, "VK_EXT_shader_image_atomic_int64"},
      {1000251000, nullptr, {}, "VK_EXT_fragment_shader_interlock"},
      {1000434000, nullptr, {}, "VK_KHR_shader_maximal_reconvergence"},
      {1000201000, nullptr, {}, "VK_KHR_compute_shader_derivatives"}};
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> offered(validate ? 0 : count);
  vkEnumerateDeviceExtensionProperties(
      physical, nullptr, &count, offered.empty() ? nullptr : offered.data());
  std::vector<const char *> extensions;
  for (Extension &extension : wanted)
    for (const VkExtensionProperties &properties : offered)
      if (llvm::StringRef(properties.extensionName) == extension.name) {
        extensions.push_back(extension.name);
        extension.next = std::exchange(features.pNext, &extension);
      }
  vkGetPhysicalDeviceFeatures2(physical, &features);

  handle = createDevice(
      physical, {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features}, extensions);
}
