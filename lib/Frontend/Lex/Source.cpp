// Turns positions into locations, and writes messages as clang does.

#include "Source.h"

#include "ClangFiles.h"
#include "Files.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Unicode.h"

namespace mlir::hlslres::frontend {

using clang::SourceLocation;

Source::Source(MLIRContext *context, const FrontEndOptions &options)
    : context(context), options(options) {}

Source::~Source() = default;

template <typename T>
static const T *findInForce(const std::vector<std::pair<Position, T>> &changes,
                            Position at) {
  auto after = llvm::partition_point(
      changes, [&](const auto &change) { return change.first <= at; });
  return after == changes.begin() ? nullptr : &std::prev(after)->second;
}

Orientation Source::getOrientation(Position at) const {
  const Orientation *found = findInForce(orientations, at);
  return found ? *found : Orientation::Unset;
}

void Source::findIdleBodies() {
  // A library's functions, and a patch function, are called from outside.
  if (!options.sourceCache || !options.stage || options.stage == Stage::Hull)
    return;
  llvm::hash_code context = llvm::hash_combine(
      options.minorModel, options.languageVersion, options.forVulkan,
      options.has16BitTypes, options.isBackwardCompatible, options.bindsAsDXC,
      options.ignoresElementOrder, options.hasPayloadQualifiers,
      llvm::hash_combine_range(options.disabledWarnings), warningRules.empty());
  StringRef entry = options.entryPoint;
  idleBodies.find(tokens, words.get(entry.substr(entry.rfind(':') + 1)),
                  context, *options.sourceCache);
}

Location Source::locate(uint32_t source) {
  clang::SourceManager &sources = files->sources;
  SourceLocation place = SourceLocation::getFromRawEncoding(source);
  clang::PresumedLoc presumed =
      sources.getPresumedLoc(sources.getFileLoc(place));
  if (presumed.isInvalid())
    return UnknownLoc::get(context);
  StringAttr &name = fileNames[presumed.getFilename()];
  if (!name)
    name = StringAttr::get(context, presumed.getFilename());
  return FileLineColLoc::get(name, presumed.getLine(), presumed.getColumn());
}

Location Source::getLocation(Position at) {
  if (locations.empty())
    locations.resize(tokens.size());
  LocationAttr &known = locations[at];
  if (!known)
    known = locate(tokens[at].source);
  return known;
}

/// The line of `text` that holds `offset`, with a caret below.
static std::string quoteLine(StringRef text, size_t offset, unsigned number) {
  // Generated shaders have lines of megabytes.
  constexpr size_t reach = 160;
  StringRef before = text.take_front(offset).take_back(reach);
  before = before.substr(before.find_last_of("\r\n") + 1);
  StringRef after = text.substr(offset, reach);
  after = after.take_front(after.find_first_of("\r\n"));
  auto show = [](StringRef part) {
    std::string shown = splitInfinities(
        llvm::json::isUTF8(part) ? part.str() : llvm::json::fixUTF8(part));
    std::replace_if(
        shown.begin(), shown.end(),
        [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return shown;
  };
  std::string start = show(before);
  int width = llvm::sys::unicode::columnWidthUTF8(start);
  std::string margin = llvm::formatv("{0,5}", number);
  return margin + " | " + start + show(after) + "\n" +
         std::string(margin.size(), ' ') + " | " +
         std::string(width < 0 ? start.size() : width, ' ') + "^\n";
}

void Source::addContext(Diagnostic &diagnostic, uint32_t source,
                        bool withIncluders) {
  clang::SourceManager &sources = files->sources;
  SourceLocation place =
      sources.getFileLoc(SourceLocation::getFromRawEncoding(source));
  clang::PresumedLoc presumed = sources.getPresumedLoc(place);
  if (presumed.isInvalid())
    return;
  std::string includers;
  for (clang::PresumedLoc outer = presumed;
       withIncluders &&
       (outer = sources.getPresumedLoc(outer.getIncludeLoc())).isValid();)
    includers.insert(0, llvm::formatv("In file included from {0}:{1}:\n",
                                      outer.getFilename(), outer.getLine()));
  auto [file, offset] = sources.getDecomposedLoc(place);
  for (const std::string &part :
       {includers,
        quoteLine(sources.getBufferData(file), offset, presumed.getLine())})
    diagnostic.getMetadata().emplace_back(StringAttr::get(context, part));
}

void Source::attachNote(uint32_t source, const Twine &text) {
  if (pending)
    addContext(pending->attachNote(locate(source)) << text.str(), source,
               /*withIncluders=*/false);
}

void Source::report(DiagnosticSeverity severity, uint32_t source,
                    const Twine &text) {
  constexpr unsigned maxWarnings = 1000, maxMacros = 6;
  flush();
  ++numTraces;
  bool isError = severity == DiagnosticSeverity::Error;
  if (hasGivenUp() || (!isError && ++numWarnings > maxWarnings))
    return;
  numErrors += isError;
  pending.emplace(context->getDiagEngine().emit(locate(source), severity));
  *pending << text.str();
  addContext(*pending->getUnderlyingDiagnostic(), source,
             /*withIncluders=*/true);

  clang::SourceManager &sources = files->sources;
  SmallVector<SourceLocation> expansions;
  for (SourceLocation place = SourceLocation::getFromRawEncoding(source);
       place.isMacroID(); place = sources.getImmediateMacroCallerLoc(place))
    expansions.push_back(
        sources.isMacroArgExpansion(place)
            ? sources.getImmediateExpansionRange(place).getBegin()
            : place);
  for (SourceLocation place :
       llvm::reverse(ArrayRef(expansions).take_back(maxMacros)))
    if (StringRef name = clang::Lexer::getImmediateMacroNameForDiagnostics(
            place, sources, files->language);
        !name.empty())
      attachNote(sources.getSpellingLoc(place).getRawEncoding(),
                 "expanded from macro '" + name + "'");
}

void Source::error(Position at, const Twine &text) {
  report(DiagnosticSeverity::Error, tokens[at].source, text);
}

void Source::warn(Position at, StringRef name, const Twine &text,
                  WarningRule::Action action) {
  if (llvm::is_contained(options.disabledWarnings, name))
    action = WarningRule::Ignore;
  // Whether a pragma reaches a function depends on the length of those before.
  numTraces += !warningRules.empty();
  if (const auto *rules = findInForce(warningRules, at))
    for (const WarningRule &rule : *rules)
      if (rule.name == name)
        action = rule.action;
  if (action == WarningRule::Ignore)
    return flush();
  report(action == WarningRule::Fail ? DiagnosticSeverity::Error
                                     : DiagnosticSeverity::Warning,
         tokens[at].source, text + " [-W" + name + "]");
}

void Source::note(Position at, const Twine &text) {
  attachNote(tokens[at].source, text);
}

} // namespace mlir::hlslres::frontend

mlir::hlslres::SourceContext
mlir::hlslres::getSourceContext(Diagnostic &diagnostic) {
  auto get = [&](unsigned index) -> StringRef {
    ArrayRef<DiagnosticArgument> parts = diagnostic.getMetadata();
    if (parts.size() != 2 ||
        parts[index].getKind() !=
            DiagnosticArgument::DiagnosticArgumentKind::Attribute)
      return "";
    auto text = dyn_cast<StringAttr>(parts[index].getAsAttribute());
    return text ? text.getValue() : "";
  };
  return {get(0), get(1)};
}
