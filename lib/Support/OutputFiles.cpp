// How every tool writes: outputs are whole, or left as they were.

#include "OutputFiles.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <deque>

using namespace mlir;
using namespace mlir::hlslres;
using llvm::ArrayRef;
using llvm::Error;
using llvm::SmallString;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

std::string hlslres::getCanonicalPath(StringRef path) {
  constexpr unsigned maxLinks = 40;
  SmallString<128> current(path);
  // Links are followed by hand, since the last one may lead to no file yet.
  for (unsigned links = 0; links < maxLinks; ++links) {
    StringRef parent = llvm::sys::path::parent_path(current);
    SmallString<128> folder;
    if (fs::real_path(parent.empty() ? "." : parent, folder))
      break;
    SmallString<128> real(folder);
    llvm::sys::path::append(real, llvm::sys::path::filename(current));
    std::optional<std::string> target = platform::readLink(real);
    if (!target || platform::namesDescriptor(real))
      return real.str().str();
    current = *target;
    llvm::sys::path::make_absolute(folder, current);
  }
  return current.str().str();
}

bool hlslres::isStream(StringRef path) {
  fs::file_status status;
  return !fs::status(path, status) && !fs::is_directory(status) &&
         (!fs::is_regular_file(status) ||
          platform::namesDescriptor(getCanonicalPath(path)));
}

Error hlslres::checkOutputs(ArrayRef<OutputFile> outputs,
                            ArrayRef<std::string> inputs) {
  llvm::StringSet<> paths;
  for (const OutputFile &output : outputs) {
    if (output.path == "-" || isStream(output.path))
      continue;
    if (outputs.size() > 1 &&
        !paths.insert(getCanonicalPath(output.path)).second)
      return llvm::createStringError("two outputs would be written to '" +
                                     output.path + "'");
    fs::UniqueID own, other;
    if (inputs.empty() || fs::getUniqueID(output.path, own))
      continue;
    for (const std::string &input : inputs)
      if (!fs::getUniqueID(input, other) && own == other)
        return llvm::createStringError("the output '" + output.path +
                                       "' would overwrite the input '" + input +
                                       "'");
  }
  return Error::success();
}

static Error describeFault(const OutputFile &output, std::error_code code) {
  if (!code)
    return Error::success();
  return llvm::createStringError("cannot write '" + output.path +
                                 "': " + code.message());
}

Error hlslres::writeOutputs(ArrayRef<OutputFile> outputs,
                            llvm::raw_ostream *standardOutput) {
  // Declared first, so that signals wait until temporary names are gone.
  platform::SignalDelay signals;

  // A file without a name needs a descriptor, and those are limited.
  constexpr size_t maxUnnamed = 64;
  std::deque<platform::PendingFile> pending;
  llvm::SmallVector<const OutputFile *> files, streams;
  for (const OutputFile &output : outputs) {
    if (output.path == "-" || isStream(output.path)) {
      streams.push_back(&output);
      continue;
    }
    files.push_back(&output);
    std::error_code code =
        fs::is_directory(output.path)
            ? std::make_error_code(std::errc::is_a_directory)
            : pending.emplace_back(getCanonicalPath(output.path))
                  .write(output.bytes);
    if (!code && files.size() > maxUnnamed) {
      signals.start();
      code = pending.back().name();
    }
    if (code)
      return describeFault(output, code);
  }
  // These cannot be taken back, so they wait until the files are complete.
  for (const OutputFile *stream : streams) {
    if (stream->path != "-") {
      if (Error error = describeFault(
              *stream, platform::writeStream(stream->path, stream->bytes)))
        return error;
    } else if (standardOutput) {
      *standardOutput << stream->bytes;
    }
  }
  signals.start();
  for (auto step :
       {&platform::PendingFile::name, &platform::PendingFile::replace})
    for (auto [output, file] : llvm::zip_equal(files, pending))
      if (Error error = describeFault(*output, (file.*step)()))
        return error;
  return Error::success();
}

std::string StagedOutput::stage(StringRef given) {
  path = given;
  return path == "-" ? path : scratch.getPath();
}

Error StagedOutput::commit(ArrayRef<std::string> inputs) {
  if (path == "-")
    return Error::success();
  OutputFile output{path, scratch.read()};
  if (Error error = checkOutputs(output, inputs))
    return error;
  return writeOutputs(output, nullptr);
}
