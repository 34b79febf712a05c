// Turns what clang says into diagnostics.

#include "ClangMessages.h"

#include "Support/ChildProcess.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"

#include <csignal>

using namespace mlir;
using namespace mlir::hlslres;

namespace {

/// One line of clang's standard error.
struct ClangMessage {
  Location location;
  DiagnosticSeverity severity;
  StringRef text;
};

SmallVector<ClangMessage> parseMessages(StringRef errors, Location fallback) {
  constexpr std::pair<StringLiteral, DiagnosticSeverity> kinds[] = {
      {"fatal error: ", DiagnosticSeverity::Error},
      {"error: ", DiagnosticSeverity::Error},
      {"warning: ", DiagnosticSeverity::Warning},
      {"note: ", DiagnosticSeverity::Note}};
  SmallVector<ClangMessage> messages;
  for (StringRef line : llvm::split(errors, '\n')) {
    const auto *kind = llvm::min_element(kinds, [&](auto a, auto b) {
      return line.find(a.first) < line.find(b.first);
    });
    if (!line.contains(kind->first))
      continue;
    auto [place, text] = line.split(kind->first);
    auto [fileAndLine, column] = place.rtrim(": ").rsplit(':');
    auto [file, row] = fileAndLine.rsplit(':');
    unsigned rowNumber = 0, columnNumber = 0;
    bool isPlaced = !row.getAsInteger(10, rowNumber) &&
                    !column.getAsInteger(10, columnNumber);
    messages.push_back({isPlaced
                            ? FileLineColLoc::get(fallback.getContext(), file,
                                                  rowNumber, columnNumber)
                            : fallback,
                        kind->second, text});
  }
  return messages;
}

bool warnsOfFloat(StringRef text) {
  return text.ends_with("[-Wliteral-conversion]") ||
         (text.ends_with("-conversion]") && text.contains("[-Wfloat-"));
}

bool warnsOfInteger(StringRef text) {
  return text.ends_with("[-Wsign-conversion]") ||
         text.ends_with("[-Wshorten-64-to-32]");
}

bool isExpected(const ClangMessage &message) {
  // The prelude's atomics take `inout`, and DXC has no such warning.
  if (message.text.starts_with("passing groupshared variable to a parameter"))
    return true;
  // The importer reads these attributes from the source.
  return message.text.starts_with("unknown attribute") &&
         llvm::any_of(
             ArrayRef<StringRef>{"hlslres_", "'vk::counter_binding'",
                                 "'vk::offset'", "'vk::builtin'",
                                 "'vk::image_format'", "'earlydepthstencil'"},
             [&](StringRef name) { return message.text.contains(name); });
}

bool showsNeedOfClang23(const ClangMessage &message) {
  return llvm::any_of(
      ArrayRef<StringRef>{"Texture", "SamplerState", "SamplerComparisonState",
                          "ConstantBuffer", "ByteAddressBuffer",
                          "hlsl_constant", "matrix", "_ampler"},
      [&](StringRef name) { return message.text.contains(name); });
}

} // namespace

std::optional<unsigned> hlslres::findClangVersion(StringRef text) {
  constexpr StringLiteral key = "clang version ";
  size_t at = text.rfind(key);
  unsigned major = 0;
  StringRef rest = at == StringRef::npos ? "" : text.substr(at + key.size());
  return rest.consumeInteger(10, major) ? std::nullopt : std::optional(major);
}

std::string hlslres::askClangVersion(StringRef clang) {
  ChildProcess query;
  llvm::consumeError(query.start({clang.str(), "--version"}));
  (void)query.wait();
  return query.output.read();
}

LogicalResult hlslres::checkClangVersion(StringRef clang, StringRef text,
                                         Location location) {
  std::optional<unsigned> major = findClangVersion(text);
  if (major && *major >= oldestClang && *major <= newestClang)
    return success();
  return emitError(location) << "'" << clang << "' is not clang " << oldestClang
                             << " or " << newestClang;
}

LossyConversions hlslres::findLossyConversions(StringRef errors) {
  LossyConversions found;
  for (StringRef text : llvm::split(errors, '\n')) {
    StringRef place = text.split(": warning: ").first;
    uint32_t line = 0;
    if (place.rsplit(':').first.rsplit(':').second.getAsInteger(10, line) ||
        line > INT32_MAX)
      continue;
    if (warnsOfFloat(text))
      found.ofFloats.insert(line);
    else if (warnsOfInteger(text))
      found.ofIntegers.insert(line);
  }
  return found;
}

LogicalResult hlslres::reportClangRun(const ClangRun &run, Location location,
                                      bool warningsAsErrors) {
  auto [clang, status, errors] = run;
  std::optional<unsigned> major;
  if (status) {
    std::string version = askClangVersion(clang);
    if (failed(checkClangVersion(clang, version, location)))
      return failure();
    major = findClangVersion(version);
  }
  bool crashed = status < 0 || status > 1 || errors.contains("Stack dump:");
  bool hasError = false, needs23 = crashed;
  std::optional<InFlightDiagnostic> current;
  for (const ClangMessage &message : parseMessages(errors, location)) {
    if (message.severity == DiagnosticSeverity::Note) {
      if (current)
        current->attachNote(message.location) << message.text.str();
      continue;
    }
    current.reset();
    if (isExpected(message) || warnsOfFloat(message.text) ||
        warnsOfInteger(message.text))
      continue;
    bool isError =
        message.severity == DiagnosticSeverity::Error || warningsAsErrors;
    current.emplace(isError ? emitError(message.location)
                            : emitWarning(message.location));
    *current << message.text.str();
    hasError |= isError;
    needs23 |= isError && showsNeedOfClang23(message);
  }
  current.reset();
  if (status == -SIGXCPU)
    emitError(location) << "'" << clang << "' did not finish in "
                        << maxClangSeconds << " seconds of processor time";
  else if (crashed)
    emitError(location) << "'" << clang << "' crashed"
                        << (status < 0
                                ? " with signal " + std::to_string(-status)
                                : "");
  else if (status && !hasError)
    emitError(location) << "'" << clang << "' failed: " << errors.trim();
  if (needs23 && major == oldestClang)
    emitError(location)
        << "this is clang " << oldestClang << ", and the shader "
        << (crashed ? "may need" : "needs") << " clang " << newestClang
        << "; put it on PATH or name it with --clang or $HLSLRES_CLANG";
  return failure(status || hasError);
}
