// A Direct3D 12 device, and the objects and commands of one job on it.

#ifndef HLSLRES_TEST_TOOLS_VKD3D_RUN_SUBMISSION_H
#define HLSLRES_TEST_TOOLS_VKD3D_RUN_SUBMISSION_H

#include "Container.h"
#include "Runtime/Job/Job.h"

#include <functional>

#include <vkd3d_utils.h>

namespace runner {

void check(HRESULT result, llvm::StringRef task);

DXGI_FORMAT getDXGIFormat(const Format &format);

/// Records and executes one command list, and owns what that refers to.
class Submission {
public:
  explicit Submission(ID3D12Device &device);
  Submission(const Submission &) = delete;
  ~Submission();

  /// Calls a `Create...` method of the device, which ends in an interface id
  /// and a result.
  template <typename Interface, typename Method, typename... Arguments>
  Interface *create(llvm::StringRef what, Method method,
                    Arguments... arguments) {
    void *object = nullptr;
    check((device.*method)(arguments..., __vkd3d_uuidof<Interface>(), &object),
          ("create " + what).str());
    objects.push_back(static_cast<Interface *>(object));
    return static_cast<Interface *>(object);
  }

  /// A buffer that starts with `data`, and is copied back there by `submit`.
  ID3D12Resource *createBuffer(std::string &data, D3D12_RESOURCE_STATES state);
  /// A texture that is filled and read back likewise.
  ID3D12Resource *createTexture(Resource &resource,
                                D3D12_RESOURCE_STATES state);
  ID3D12DescriptorHeap *createHeap(D3D12_DESCRIPTOR_HEAP_TYPE type,
                                   uint32_t size);

  void submit();

  ID3D12Device &device;
  ID3D12GraphicsCommandList *commands;

private:
  /// A buffer that the host reads or writes, with its mapping.
  struct Staging {
    ID3D12Resource *buffer;
    char *bytes;
  };

  ID3D12Resource *createResource(const D3D12_RESOURCE_DESC &description,
                                 D3D12_HEAP_TYPE heap);
  Staging createStaging(uint64_t size, D3D12_HEAP_TYPE heap);
  void changeState(ID3D12Resource *resource, D3D12_RESOURCE_STATES from,
                   D3D12_RESOURCE_STATES to);
  void copySubresource(ID3D12Resource *texture, uint32_t index, char *texels);

  std::vector<IUnknown *> objects;
  /// These record commands; those run on the host afterwards.
  std::vector<std::function<void()>> downloads, readbacks;
};

/// Makes a root signature of the shaders' ranges, and binds the job's resources
/// to it.
ID3D12RootSignature *bindResources(Submission &submission, Job &job,
                                   llvm::ArrayRef<Container> shaders);

/// Records the job's dispatch or draw.
void recordShaders(Submission &submission, Job &job,
                   ID3D12RootSignature *signature,
                   llvm::ArrayRef<Container> shaders);

} // namespace runner

#endif // HLSLRES_TEST_TOOLS_VKD3D_RUN_SUBMISSION_H
