// What Client.cpp needs of DXC's interfaces, under DXC's names. It shares
// nothing with the library. With -DDXC_HEADER='"dxcapi.h"' the client takes
// DXC's own header instead.

#ifndef HLSLRES_TEST_DXCOMPILER_API_H
#define HLSLRES_TEST_DXCOMPILER_API_H

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)

using HRESULT = int32_t;
using ULONG = unsigned long;
using LPCWSTR = const wchar_t *;

struct GUID {
  uint32_t a;
  uint16_t b, c;
  uint8_t d[8];
};
using REFIID = const GUID &;

constexpr GUID CLSID_DxcCompiler{
    0x73e22d93,
    0xe6ce,
    0x47f3,
    {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
constexpr GUID CLSID_DxcUtils{0x6245d6af,
                              0x66e0,
                              0x48fd,
                              {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}};
constexpr GUID CLSID_DxcValidator{
    0x8ca3e215,
    0xf728,
    0x4cf3,
    {0x8c, 0xdd, 0x88, 0xaf, 0x91, 0x75, 0x87, 0xa1}};
constexpr GUID CLSID_DxcContainerReflection{
    0xb9f54489,
    0x55b8,
    0x400c,
    {0xba, 0x3a, 0x16, 0x75, 0xe4, 0x72, 0x8b, 0x91}};

template <typename T>
const GUID &getId(T **) {
  return T::id;
}
#define IID_PPV_ARGS(place) getId(place), reinterpret_cast<void **>(place)

using DxcCreateInstanceProc = HRESULT (*)(REFIID, REFIID, void **);
constexpr uint32_t DXC_CP_ACP = 0, DXC_CP_UTF8 = 65001, DXC_CP_WIDE = 12000;
constexpr uint32_t DXC_PART_SHADER_HASH = 0x48534148, DXC_PART_PDB = 0x42444C49;
enum DXC_OUT_KIND {
  DXC_OUT_OBJECT = 1,
  DXC_OUT_ERRORS,
  DXC_OUT_PDB,
  DXC_OUT_SHADER_HASH,
  DXC_OUT_DISASSEMBLY,
  DXC_OUT_HLSL,
  DXC_OUT_REFLECTION = 8,
  DXC_OUT_ROOT_SIGNATURE
};

struct DxcBuffer {
  const void *Ptr;
  size_t Size;
  uint32_t Encoding;
};
struct DxcDefine {
  LPCWSTR Name, Value;
};

struct IUnknown {
  virtual HRESULT QueryInterface(REFIID, void **) = 0;
  virtual ULONG AddRef() = 0;
  virtual ULONG Release() = 0;
};

struct IDxcBlob : IUnknown {
  static constexpr GUID id{0x8ba5fb08,
                           0x5195,
                           0x40e2,
                           {0xac, 0x58, 0x0d, 0x98, 0x9c, 0x3a, 0x01, 0x02}};
  virtual void *GetBufferPointer() = 0;
  virtual size_t GetBufferSize() = 0;
};
struct IDxcBlobEncoding : IDxcBlob {
  virtual HRESULT GetEncoding(bool *, uint32_t *) = 0;
};
struct IDxcBlobUtf8 : IDxcBlobEncoding {
  static constexpr GUID id{0x3da636c9,
                           0xba71,
                           0x4024,
                           {0xa3, 0x01, 0x30, 0xcb, 0xf1, 0x25, 0x30, 0x5b}};
  virtual const char *GetStringPointer() = 0;
  virtual size_t GetStringLength() = 0;
};
struct IDxcBlobWide : IDxcBlobEncoding {
  virtual LPCWSTR GetStringPointer() = 0;
};

struct IDxcIncludeHandler : IUnknown {
  virtual HRESULT LoadSource(LPCWSTR, IDxcBlob **) = 0;
};

struct IDxcCompilerArgs : IUnknown {
  virtual LPCWSTR *GetArguments() = 0;
  virtual uint32_t GetCount() = 0;
};

struct IDxcOperationResult : IUnknown {
  virtual HRESULT GetStatus(HRESULT *) = 0;
  virtual HRESULT GetResult(IDxcBlob **) = 0;
  virtual HRESULT GetErrorBuffer(IDxcBlobEncoding **) = 0;
};
struct IDxcResult : IDxcOperationResult {
  static constexpr GUID id{0x58346cda,
                           0xdde7,
                           0x4497,
                           {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};
  virtual bool HasOutput(DXC_OUT_KIND) = 0;
  virtual HRESULT GetOutput(DXC_OUT_KIND, REFIID, void **, IDxcBlobWide **) = 0;
};

struct IDxcCompiler3 : IUnknown {
  static constexpr GUID id{0x228b4687,
                           0x5a6a,
                           0x4730,
                           {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
  virtual HRESULT Compile(const DxcBuffer *, LPCWSTR *, uint32_t,
                          IDxcIncludeHandler *, REFIID, void **) = 0;
  virtual HRESULT Disassemble(const DxcBuffer *, REFIID, void **) = 0;
};
struct IDxcCompiler : IUnknown {
  static constexpr GUID id{0x8c210bf3,
                           0x011f,
                           0x4422,
                           {0x8d, 0x70, 0x6f, 0x9a, 0xcb, 0x8d, 0xb6, 0x17}};
  virtual HRESULT Compile(IDxcBlob *, LPCWSTR, LPCWSTR, LPCWSTR, LPCWSTR *,
                          uint32_t, const DxcDefine *, uint32_t,
                          IDxcIncludeHandler *, IDxcOperationResult **) = 0;
  virtual HRESULT Preprocess(IDxcBlob *, LPCWSTR, LPCWSTR *, uint32_t,
                             const DxcDefine *, uint32_t, IDxcIncludeHandler *,
                             IDxcOperationResult **) = 0;
};
struct IDxcVersionInfo : IUnknown {
  static constexpr GUID id{0xb04f5b50,
                           0x2059,
                           0x4f12,
                           {0xa8, 0xff, 0xa1, 0xe0, 0xcd, 0xe1, 0xcc, 0x7e}};
  virtual HRESULT GetVersion(uint32_t *, uint32_t *) = 0;
};

// The methods that the client does not call only keep their places.
struct LARGE_INTEGER {
  int64_t QuadPart;
};
struct STATSTG {
  wchar_t *pwcsName;
  uint32_t type;
  LARGE_INTEGER cbSize;
  uint32_t rest[14];
};
struct IStream : IUnknown {
  virtual HRESULT Read(void *, ULONG, ULONG *) = 0;
  virtual void Write() = 0;
  virtual HRESULT Seek(LARGE_INTEGER, uint32_t, LARGE_INTEGER *) = 0;
  virtual void SetSize() = 0;
  virtual void CopyTo() = 0;
  virtual void Commit() = 0;
  virtual void Revert() = 0;
  virtual void LockRegion() = 0;
  virtual void UnlockRegion() = 0;
  virtual HRESULT Stat(STATSTG *, uint32_t) = 0;
};
struct IDxcUtils : IUnknown {
  static constexpr GUID id{0x4605c4cb,
                           0x2019,
                           0x492a,
                           {0xad, 0xa4, 0x65, 0xf2, 0x0b, 0xb7, 0xd6, 0x7f}};
  virtual void CreateBlobFromBlob() = 0;
  virtual void CreateBlobFromPinned() = 0;
  virtual void MoveToBlob() = 0;
  virtual HRESULT CreateBlob(const void *, uint32_t, uint32_t,
                             IDxcBlobEncoding **) = 0;
  virtual HRESULT LoadFile(LPCWSTR, uint32_t *, IDxcBlobEncoding **) = 0;
  virtual HRESULT CreateReadOnlyStreamFromBlob(IDxcBlob *, IStream **) = 0;
  virtual HRESULT CreateDefaultIncludeHandler(IDxcIncludeHandler **) = 0;
  virtual HRESULT GetBlobAsUtf8(IDxcBlob *, IDxcBlobUtf8 **) = 0;
  virtual void GetBlobAsWide() = 0;
  virtual HRESULT GetDxilContainerPart(const DxcBuffer *, uint32_t, void **,
                                       uint32_t *) = 0;
  virtual void CreateReflection() = 0;
  virtual HRESULT BuildArguments(LPCWSTR, LPCWSTR, LPCWSTR, LPCWSTR *, uint32_t,
                                 const DxcDefine *, uint32_t,
                                 IDxcCompilerArgs **) = 0;
  virtual HRESULT GetPDBContents(IDxcBlob *, IDxcBlob **, IDxcBlob **) = 0;
};
struct IDxcLibrary : IUnknown {
  static constexpr GUID id{0xe5204dc7,
                           0xd18c,
                           0x4c3c,
                           {0xbd, 0xfb, 0x85, 0x16, 0x73, 0x98, 0x0f, 0xe7}};
  virtual void SetMalloc() = 0;
  virtual void CreateBlobFromBlob() = 0;
  virtual HRESULT CreateBlobFromFile(LPCWSTR, uint32_t *,
                                     IDxcBlobEncoding **) = 0;
  virtual HRESULT CreateBlobWithEncodingFromPinned(const void *, uint32_t,
                                                   uint32_t,
                                                   IDxcBlobEncoding **) = 0;
  virtual void CreateBlobWithEncodingOnHeapCopy() = 0;
  virtual void CreateBlobWithEncodingOnMalloc() = 0;
  virtual HRESULT CreateIncludeHandler(IDxcIncludeHandler **) = 0;
};
struct IDxcContainerReflection : IUnknown {
  static constexpr GUID id{0xd2c21b26,
                           0x8350,
                           0x4bdc,
                           {0x97, 0x6a, 0x33, 0x1c, 0xe6, 0xf4, 0xc5, 0x4c}};
  virtual HRESULT Load(IDxcBlob *) = 0;
  virtual HRESULT GetPartCount(uint32_t *) = 0;
  virtual void GetPartKind() = 0;
  virtual void GetPartContent() = 0;
  virtual HRESULT FindFirstPartKind(uint32_t, uint32_t *) = 0;
};

// NOLINTEND(readability-identifier-naming)

#endif // HLSLRES_TEST_DXCOMPILER_API_H
