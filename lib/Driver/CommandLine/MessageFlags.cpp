// The flags that say which messages are given, and how.

#include "Setters.h"

using namespace mlir;
using namespace mlir::hlslres;
using llvm::Error;

static void turnWarningOn(Options &options, StringRef name) {
  if (name.consume_front("error=")) {
    options.fatalWarnings.push_back(name.str());
    llvm::erase(options.sparedWarnings, name);
  }
  options.warningsAsErrors |= name == "error";
  llvm::erase(options.frontEnd.disabledWarnings, name);
  BindingOptions &bindings = options.pipeline.bindings;
  bindings.warnOverlap |= name == "binding-overlap";
  bindings.warnLostBindings |= name == "lost-bindings";
  bindings.warnNonUniformIndex |= name == "non-uniform-index";
}

static void turnWarningOff(Options &options, StringRef name) {
  if (name.consume_front("error=")) {
    options.sparedWarnings.push_back(name.str());
    llvm::erase(options.fatalWarnings, name);
    return;
  }
  options.warningsAsErrors &= name != "error";
  options.hidesWarnings |= name == "everything";
  options.frontEnd.disabledWarnings.push_back(name.str());
}

static Error setFormat(Options &options, Values values) {
  if (!llvm::is_contained({"clang", "msvc", "msvc-fallback", "vi"}, values[0]))
    return makeError("-fdiagnostics-format must be clang, msvc or vi, not '" +
                     values[0] + "'");
  options.messageFormat = values[0] == "clang" ? Message::Format::Clang
                          : values[0] == "vi"  ? Message::Format::Vi
                                               : Message::Format::MSVC;
  return Error::success();
}

void hlslres::addMessageFlags(std::vector<Flag> &flags) {
  flags.insert(
      flags.end(),
      {{"-WX", "", "Makes warnings errors", store(&Options::warningsAsErrors)},
       {"-Wno-", "NAME", "Turns off the warning that ends with [-WNAME]",
        always(turnWarningOff)},
       {"-W", "NAME", "Turns it on; -Werror=NAME makes it an error",
        always(turnWarningOn)},
       {"-no-warnings", "", "Shows no warning", store(&Options::hidesWarnings)},
       {"-Fe", "FILE", "Takes the messages, also after a failure",
        store(&Options::messageFile)},
       {"-fdiagnostics-format", "FORMAT", "clang (default), msvc or vi",
        setFormat},
       {"-fdiagnostics-show-option", "",
        "Ends a warning with its name (default)",
        always([](Options &o) { o.hidesWarningNames = false; })},
       {"-fno-diagnostics-show-option", "", "Leaves the name out",
        store(&Options::hidesWarningNames)}});
}
