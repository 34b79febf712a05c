// Turns diagnostics into messages that point at the source.

#include "Job.h"

using namespace mlir;
using namespace mlir::hlslres;

void Message::print(raw_ostream &stream) const {
  stream << includers << file;
  if (line != 0 && format == Format::MSVC)
    stream << '(' << line << ',' << column << ')';
  else if (line != 0)
    stream << (format == Format::Vi ? " +" : ":") << line << ':' << column;
  if (!file.empty() || line != 0)
    stream << ": ";
  switch (severity) {
  case DiagnosticSeverity::Error:
    stream << "error: ";
    break;
  case DiagnosticSeverity::Warning:
    stream << "warning: ";
    break;
  case DiagnosticSeverity::Remark:
    stream << "remark: ";
    break;
  case DiagnosticSeverity::Note:
    stream << "note: ";
    break;
  }
  stream << text << '\n' << excerpt;
}

Message hlslres::toMessage(llvm::Error error) {
  Message message;
  message.text = toString(std::move(error));
  return message;
}

static Message toMessage(Diagnostic &diagnostic, const Options &options) {
  Message message{diagnostic.getSeverity(), options.input, 0, 0,
                  diagnostic.str()};
  message.format = options.messageFormat;
  SourceContext around = getSourceContext(diagnostic);
  message.includers = around.includers;
  message.excerpt = around.excerpt;
  if (auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>()) {
    message.file = place.getFilename().str();
    message.line = place.getLine();
    message.column = place.getColumn();
  }
  return message;
}

static bool areEqual(const Message &lhs, const Message &rhs) {
  return std::tie(lhs.line, lhs.column, lhs.file, lhs.text) ==
         std::tie(rhs.line, rhs.column, rhs.file, rhs.text);
}

static bool isFatal(StringRef warning, const Options &options) {
  // What only the optimiser finds must not fail a build that DXC passes.
  return llvm::is_contained(options.fatalWarnings, warning) ||
         (options.warningsAsErrors && warning != "index-out-of-range" &&
          !llvm::is_contained(options.sparedWarnings, warning));
}

LogicalResult Job::guard(function_ref<LogicalResult()> step) {
  bool hasError = false;
  // Each target's run says the same about the source.
  constexpr size_t maxCompared = 1000;
  size_t numEarlier =
      units.size() > 1 ? maxCompared : std::min(messages.size(), maxCompared);
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    Message message = ::toMessage(diagnostic, options);
    StringRef name = StringRef(message.text).rsplit(" [-W").second.rtrim(']');
    if (message.severity == DiagnosticSeverity::Warning &&
        (options.hidesWarnings ||
         llvm::is_contained(options.frontEnd.disabledWarnings, name)))
      return;
    if (message.severity == DiagnosticSeverity::Warning &&
        isFatal(name, options))
      message.severity = DiagnosticSeverity::Error;
    if (options.hidesWarningNames && !name.empty())
      message.text.resize(message.text.rfind(" [-W"));
    hasError |= message.severity == DiagnosticSeverity::Error;
    if (llvm::any_of(
            ArrayRef(messages).take_front(numEarlier),
            [&](const Message &old) { return areEqual(old, message); }))
      return;
    messages.push_back(std::move(message));
    for (Diagnostic &note : diagnostic.getNotes())
      messages.push_back(::toMessage(note, options));
  });
  if (failed(step()) && !hasError)
    return fail("compilation failed");
  return failure(hasError);
}

LogicalResult Job::fail(const Twine &text) {
  return emitError(UnknownLoc::get(&context), text);
}

LogicalResult Job::report(llvm::Error error) {
  if (!error)
    return success();
  messages.push_back(toMessage(std::move(error)));
  return failure();
}

void Job::reportTimes() {
  times.finishStep("files");
  times.addTo(messages, options.input);
}
