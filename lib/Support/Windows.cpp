// Platform.h for Windows.

#include "Platform.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WindowsError.h"

#include <windows.h>

namespace mlir::hlslres::platform {

using llvm::StringRef;
namespace fs = llvm::sys::fs;

/// The main thread's stack is fixed when the program is linked.
void prepareProcess(size_t) {}

void exitWithMessage(llvm::ArrayRef<StringRef> texts) {
  for (StringRef text : texts) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text.data(), DWORD(text.size()),
              &written, nullptr);
  }
  std::_Exit(1);
}

void *allocateForCaller(size_t size) { return CoTaskMemAlloc(size); }

bool hasStackOf(size_t size) {
  ULONG_PTR low = 0, high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  return high - low >= size;
}

std::chrono::nanoseconds getThreadTime() {
  FILETIME creation{}, end{}, kernel{}, user{};
  GetThreadTimes(GetCurrentThread(), &creation, &end, &kernel, &user);
  auto getTicks = [](FILETIME time) {
    return uint64_t(time.dwHighDateTime) << 32 | time.dwLowDateTime;
  };
  return std::chrono::nanoseconds((getTicks(kernel) + getTicks(user)) * 100);
}

uint64_t getMemoryLimit() {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
  bool isLimited =
      QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation,
                                &job, sizeof(job), nullptr) &&
      (job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_PROCESS_MEMORY);
  return isLimited ? job.ProcessMemoryLimit : UINT64_MAX;
}

llvm::Expected<std::string>
runIsolated(size_t, llvm::function_ref<llvm::Expected<std::string>()> work) {
  llvm::CrashRecoveryContext::Enable();
  std::optional<llvm::Expected<std::string>> result;
  if (!llvm::CrashRecoveryContext().RunSafely([&] { result.emplace(work()); }))
    return llvm::createStringError("it is damaged");
  return std::move(*result);
}

bool namesDescriptor(StringRef) { return false; }

/// Only a link that leads to a file is followed.
std::optional<std::string> readLink(StringRef path) {
  llvm::SmallString<128> real;
  if (fs::real_path(path, real) || real == path)
    return std::nullopt;
  return real.str().str();
}

ScratchFile::ScratchFile() {
  llvm::SmallString<128> name;
  if (!fs::createTemporaryFile("hlslres", "tmp", descriptor, name,
                               fs::OF_Delete))
    path = name.str();
}

ScratchFile::~ScratchFile() {
  if (descriptor < 0)
    return;
  (void)llvm::sys::Process::SafelyCloseFileDescriptor(descriptor);
  (void)fs::remove(path);
}

std::string ScratchFile::read() const {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false,
                                            /*IsVolatile=*/true);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

static std::error_code writeAll(llvm::raw_fd_ostream &stream, StringRef bytes) {
  stream << bytes;
  stream.flush();
  std::error_code error = stream.error();
  stream.clear_error();
  return error;
}

std::error_code writeStream(const std::string &path, StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream stream(path, error, fs::CD_OpenExisting);
  return error ? error : writeAll(stream, bytes);
}

/// The system deletes such a file when the process ends, however it does.
struct PendingFile::State {
  std::string target;
  std::optional<fs::TempFile> file;
};

PendingFile::PendingFile(std::string target)
    : state(new State{std::move(target), {}}) {}

PendingFile::~PendingFile() {
  if (state->file)
    llvm::consumeError(state->file->discard());
}

std::error_code PendingFile::write(StringRef bytes) {
  llvm::SmallString<128> model(llvm::sys::path::parent_path(state->target));
  llvm::sys::path::append(model, ".hlslres-%%%%%%%%");
  if (llvm::Error error = fs::TempFile::create(model).moveInto(state->file))
    return llvm::errorToErrorCode(std::move(error));
  llvm::raw_fd_ostream stream(state->file->FD, /*shouldClose=*/false);
  return writeAll(stream, bytes);
}

std::error_code PendingFile::name() { return {}; }

std::error_code PendingFile::replace() {
  llvm::Error error = state->file->keep(state->target);
  state->file.reset();
  return llvm::errorToErrorCode(std::move(error));
}

/// A pending file needs no help to disappear.
struct SignalDelay::State {};
SignalDelay::SignalDelay() = default;
SignalDelay::~SignalDelay() = default;
void SignalDelay::start() {}

/// A folder cannot be locked, so the turn is a file that nobody may share, and
/// that goes when it is closed.
std::error_code FolderLock::lock(bool waits) {
  std::wstring path;
  if (!llvm::ConvertUTF8toWide(folder + "\\.hlslres-turn", path))
    return std::make_error_code(std::errc::illegal_byte_sequence);
  // Access is denied too while the last holder's file is being deleted.
  constexpr unsigned maxDenials = 1000;
  for (unsigned denials = 0;; Sleep(1)) {
    HANDLE file = CreateFileW(
        path.c_str(), GENERIC_WRITE, /*sharing*/ 0, nullptr, OPEN_ALWAYS,
        FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (file != INVALID_HANDLE_VALUE) {
      handle = reinterpret_cast<intptr_t>(file);
      return {};
    }
    DWORD code = GetLastError();
    denials = code == ERROR_ACCESS_DENIED ? denials + 1 : 0;
    if (code != ERROR_SHARING_VIOLATION && (!denials || denials > maxDenials))
      return llvm::mapWindowsError(code);
    if (!waits)
      return std::make_error_code(std::errc::operation_would_block);
  }
}

FolderLock::~FolderLock() {
  if (handle != -1)
    CloseHandle(reinterpret_cast<HANDLE>(handle));
}

} // namespace mlir::hlslres::platform
