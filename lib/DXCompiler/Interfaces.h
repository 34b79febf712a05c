// DXC's interfaces, as far as they are implemented or taken from a caller.

#ifndef HLSLRES_LIB_DXCOMPILER_INTERFACES_H
#define HLSLRES_LIB_DXCOMPILER_INTERFACES_H

#include "Com.h"

namespace mlir::hlslres::dxc {

using Wide = const wchar_t *;

enum CodePage : uint32_t {
  UnknownPage = 0,
  UTF16Page = 1200,
  UTF32Page = 12000,
  UTF8Page = 65001,
  WidePage = sizeof(wchar_t) == 2 ? UTF16Page : UTF32Page,
};

/// `BOOL`, which is one byte in DXC's headers for Linux.
#ifdef _WIN32
using Bool = int;
#else
using Bool = bool;
#endif

struct Buffer {
  const void *data;
  size_t size;
  uint32_t codePage;
};

struct Define {
  Wide name, value;
};

enum class Output : uint32_t {
  None,
  Object,
  Errors,
  PDB,
  Hash,
  Disassembly,
  HLSL,
  Text,
  Reflection,
  RootSignature,
  Extra,
  Remarks,
};

struct IMalloc : IUnknown {
  virtual void *allocate(size_t size) = 0;
  virtual void *reallocate(void *memory, size_t size) = 0;
  virtual void free(void *memory) = 0;
};

struct ISequentialStream : IUnknown {
  static constexpr Guid id{0x0C733A30, 0x2A1C, 0x11CE, 0xADE500AA0044773D};
  virtual Status read(void *data, Count size, Count *done) = 0;
  virtual Status write(const void *data, Count size, Count *done) = 0;
};

struct StreamFacts {
  wchar_t *name;
  uint32_t kind;
  uint64_t size;
  /// Times, modes and a class, which a blob lacks.
  uint32_t rest[14];
};

struct IStream : ISequentialStream {
  static constexpr Guid id{0xC, 0, 0, 0xC000000000000046};
  /// `origin` counts the start, the position and the end from 0.
  virtual Status seek(int64_t offset, uint32_t origin, uint64_t *place) = 0;
  virtual Status setSize(uint64_t size) = 0;
  virtual Status copyTo(IStream *other, uint64_t size, uint64_t *numRead,
                        uint64_t *numWritten) = 0;
  virtual Status commit(uint32_t flags) = 0;
  virtual Status revert() = 0;
  virtual Status lock(uint64_t offset, uint64_t size, uint32_t kind) = 0;
  virtual Status unlock(uint64_t offset, uint64_t size, uint32_t kind) = 0;
  virtual Status getFacts(StreamFacts *facts, uint32_t flags) = 0;
  virtual Status clone(IStream **copy) = 0;
};

struct IBlob : IUnknown {
  static constexpr Guid id{0x8BA5FB08, 0x5195, 0x40E2, 0xAC580D989C3A0102};
  virtual void *getPointer() = 0;
  virtual size_t getSize() = 0;
};

struct IBlobEncoding : IBlob {
  static constexpr Guid id{0x7241D424, 0x2646, 0x4191, 0x97C098E96E42FC68};
  virtual Status getEncoding(Bool *isKnown, uint32_t *codePage) = 0;
};

/// `IDxcBlobUtf8` and `IDxcBlobWide`, which differ only in their characters.
struct IBlobText : IBlobEncoding {
  static constexpr Guid utf8Id{0x3DA636C9, 0xBA71, 0x4024, 0xA30130CBF125305B};
  static constexpr Guid wideId{0xA3F84EAB, 0x0FAA, 0x497E, 0xA39CEE6ED60B2D84};
  virtual const void *getString() = 0;
  virtual size_t getLength() = 0;
};

struct IIncludeHandler : IUnknown {
  static constexpr Guid id{0x7F61FC7D, 0x950D, 0x467F, 0xB3E33C02FB49187C};
  virtual Status loadSource(Wide path, IBlob **source) = 0;
};

struct IArguments : IUnknown {
  static constexpr Guid id{0x73EFFE2A, 0x70DC, 0x45F8, 0x9690EFF64C02429D};
  virtual Wide *getArguments() = 0;
  virtual uint32_t getCount() = 0;
  virtual Status add(Wide *arguments, uint32_t count) = 0;
  virtual Status addUTF8(const char **arguments, uint32_t count) = 0;
  virtual Status addDefines(const Define *defines, uint32_t count) = 0;
};

struct IOperationResult : IUnknown {
  static constexpr Guid id{0xCEDB484A, 0xD4E9, 0x445A, 0xB991CA21CA157DC2};
  virtual Status getStatus(Status *status) = 0;
  virtual Status getResult(IBlob **result) = 0;
  virtual Status getErrors(IBlobEncoding **errors) = 0;
};

struct IResult : IOperationResult {
  static constexpr Guid id{0x58346CDA, 0xDDE7, 0x4497, 0x94616F87AF5E0659};
  virtual Bool hasOutput(Output kind) = 0;
  virtual Status getOutput(Output kind, const Guid &wanted, void **object,
                           IBlobText **name) = 0;
  virtual uint32_t getNumOutputs() = 0;
  virtual Output getOutputAt(uint32_t index) = 0;
  virtual Output getPrimaryOutput() = 0;
};

struct ICompiler : IUnknown {
  static constexpr Guid id{0x8C210BF3, 0x011F, 0x4422, 0x8D706F9ACB8DB617};
  virtual Status compileBlob(IBlob *source, Wide name, Wide entry, Wide profile,
                             Wide *arguments, uint32_t numArguments,
                             const Define *defines, uint32_t numDefines,
                             IIncludeHandler *includes,
                             IOperationResult **result) = 0;
  virtual Status preprocess(IBlob *source, Wide name, Wide *arguments,
                            uint32_t numArguments, const Define *defines,
                            uint32_t numDefines, IIncludeHandler *includes,
                            IOperationResult **result) = 0;
  virtual Status disassembleBlob(IBlob *binary, IBlobEncoding **text) = 0;
};

struct ICompiler2 : ICompiler {
  static constexpr Guid id{0xA005A9D9, 0xB8BB, 0x4594, 0xB5C90E633BEC4D37};
  virtual Status compileWithDebug(IBlob *source, Wide name, Wide entry,
                                  Wide profile, Wide *arguments,
                                  uint32_t numArguments, const Define *defines,
                                  uint32_t numDefines,
                                  IIncludeHandler *includes,
                                  IOperationResult **result, wchar_t **pdbName,
                                  IBlob **pdb) = 0;
};

struct ICompiler3 : IUnknown {
  static constexpr Guid id{0x228B4687, 0x5A6A, 0x4730, 0x900C9702B2203F54};
  virtual Status compile(const Buffer *source, Wide *arguments, uint32_t count,
                         IIncludeHandler *includes, const Guid &wanted,
                         void **result) = 0;
  virtual Status disassemble(const Buffer *binary, const Guid &wanted,
                             void **result) = 0;
};

struct IVersionInfo : IUnknown {
  static constexpr Guid id{0xB04F5B50, 0x2059, 0x4F12, 0xA8FFA1E0CDE1CC7E};
  virtual Status getVersion(uint32_t *major, uint32_t *minor) = 0;
  virtual Status getFlags(uint32_t *flags) = 0;
};

struct IVersionInfo2 : IVersionInfo {
  static constexpr Guid id{0xFB6904C4, 0x42F0, 0x4B62, 0x9C46983AF7DA7C83};
  virtual Status getCommit(uint32_t *count, char **hash) = 0;
};

struct IVersionInfo3 : IUnknown {
  static constexpr Guid id{0x5E13E843, 0x9D25, 0x473C, 0x9AD203B2D0B44B1E};
  virtual Status getVersionString(char **text) = 0;
};

struct ILibrary : IUnknown {
  static constexpr Guid id{0xE5204DC7, 0xD18C, 0x4C3C, 0xBDFB851673980FE7};
  virtual Status setMalloc(IMalloc *allocator) = 0;
  virtual Status slice(IBlob *whole, uint32_t offset, uint32_t size,
                       IBlob **part) = 0;
  virtual Status loadFile(Wide path, uint32_t *codePage,
                          IBlobEncoding **blob) = 0;
  virtual Status pin(const void *data, uint32_t size, uint32_t codePage,
                     IBlobEncoding **blob) = 0;
  virtual Status copy(const void *data, uint32_t size, uint32_t codePage,
                      IBlobEncoding **blob) = 0;
  virtual Status move(const void *data, IMalloc *allocator, uint32_t size,
                      uint32_t codePage, IBlobEncoding **blob) = 0;
  virtual Status createIncludeHandler(IIncludeHandler **handler) = 0;
  virtual Status createStream(IBlob *blob, IStream **stream) = 0;
  virtual Status convertToUTF8(IBlob *blob, IBlobText **text) = 0;
  virtual Status convertToWide(IBlob *blob, IBlobText **text) = 0;
};

struct IUtils : IUnknown {
  static constexpr Guid id{0x4605C4CB, 0x2019, 0x492A, 0xADA465F20BB7D67F};
  virtual Status slice(IBlob *whole, uint32_t offset, uint32_t size,
                       IBlob **part) = 0;
  virtual Status pin(const void *data, uint32_t size, uint32_t codePage,
                     IBlobEncoding **blob) = 0;
  virtual Status move(const void *data, IMalloc *allocator, uint32_t size,
                      uint32_t codePage, IBlobEncoding **blob) = 0;
  virtual Status copy(const void *data, uint32_t size, uint32_t codePage,
                      IBlobEncoding **blob) = 0;
  virtual Status loadFile(Wide path, uint32_t *codePage,
                          IBlobEncoding **blob) = 0;
  virtual Status createStream(IBlob *blob, IStream **stream) = 0;
  virtual Status createIncludeHandler(IIncludeHandler **handler) = 0;
  virtual Status convertToUTF8(IBlob *blob, IBlobText **text) = 0;
  virtual Status convertToWide(IBlob *blob, IBlobText **text) = 0;
  virtual Status getPart(const Buffer *container, uint32_t name, void **data,
                         uint32_t *size) = 0;
  virtual Status createReflection(const Buffer *data, const Guid &wanted,
                                  void **reflection) = 0;
  virtual Status buildArguments(Wide name, Wide entry, Wide profile,
                                Wide *arguments, uint32_t numArguments,
                                const Define *defines, uint32_t numDefines,
                                IArguments **built) = 0;
  virtual Status readPDB(IBlob *pdb, IBlob **hash, IBlob **container) = 0;
};

struct IContainerReflection : IUnknown {
  static constexpr Guid id{0xD2C21B26, 0x8350, 0x4BDC, 0x976A331CE6F4C54C};
  virtual Status load(IBlob *container) = 0;
  virtual Status getNumParts(uint32_t *count) = 0;
  virtual Status getPartName(uint32_t index, uint32_t *name) = 0;
  virtual Status getPartContents(uint32_t index, IBlob **contents) = 0;
  virtual Status findPart(uint32_t name, uint32_t *index) = 0;
  virtual Status reflectPart(uint32_t index, const Guid &wanted,
                             void **reflection) = 0;
};

// Each makes an object of one class, and gives the interface that is wanted.
Status createCompiler(const Guid &wanted, void **object);
Status createUtils(const Guid &wanted, void **object);
Status createArguments(const Guid &wanted, void **object);
Status createContainerReflection(const Guid &wanted, void **object);

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_INTERFACES_H
