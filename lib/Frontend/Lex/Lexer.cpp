// Runs clang's preprocessor over a shader, within limits.

#include "ClangFiles.h"
#include "Literals.h"
#include "Macros.h"
#include "Replay.h"
#include "Source.h"
#include "Substitution.h"
#include "Support/Text.h"
#include "TokenPrinter.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/ModuleLoader.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace mlir::hlslres::frontend {

/// The preprocessor asks a target for the width of `intmax_t`. Clang's own
/// targets would link every architecture in.
class PreprocessorTarget : public clang::TargetInfo {
public:
  PreprocessorTarget() : TargetInfo(llvm::Triple("dxil")) {}

  void getTargetDefines(const clang::LangOptions &,
                        clang::MacroBuilder &) const override {}
  SmallVector<clang::Builtin::InfosShard> getTargetBuiltins() const override {
    return {};
  }
  BuiltinVaListKind getBuiltinVaListKind() const override {
    return VoidPtrBuiltinVaList;
  }
  bool validateAsmConstraint(const char *&, ConstraintInfo &) const override {
    return false;
  }
  std::string_view getClobbers() const override { return ""; }
  ArrayRef<const char *> getGCCRegNames() const override { return {}; }
  ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }
};

namespace {

/// Hands on the spellings of a pragma's tokens, from its name on. One without a
/// name takes the pragmas that no other takes.
class WordsPragma : public clang::PragmaHandler {
public:
  using Handler =
      std::function<void(clang::SourceLocation, ArrayRef<std::string>)>;
  WordsPragma(StringRef name, Handler handler)
      : PragmaHandler(name), handler(std::move(handler)) {}

  void HandlePragma(clang::Preprocessor &preprocessor,
                    clang::PragmaIntroducer start,
                    clang::Token &token) override {
    std::vector<std::string> words;
    for (; !token.isOneOf(tok::eod, tok::eof); preprocessor.Lex(token))
      words.push_back(preprocessor.getSpelling(token));
    handler(start.Loc, words);
  }

private:
  Handler handler;
};

} // namespace

class Lexer : public clang::DiagnosticConsumer {
public:
  explicit Lexer(Source &source)
      : source(source), files(*source.files),
        headers(headerOptions, files.sources, files.diagnostics, files.language,
                &target),
        preprocessor(preprocessorOptions, files.diagnostics, files.language,
                     files.sources, headers, modules) {}

  void run(std::string *printed);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &info) override;

private:
  /// Macros that double at each level reach these within a second.
  static constexpr uint64_t maxWork = 16 << 20, maxIncludes = 100000,
                            maxConditionLength = 16384;

  struct Callbacks;
  void watch(const clang::Token &token);
  void watchSubstitution(const clang::MacroInfo &macro,
                         clang::MacroArgs &arguments);
  void stop(clang::SourceLocation place, const Twine &reason);
  void changeFile(clang::SourceLocation place, bool enters);
  void cancelLineDirective(clang::SourceLocation after);
  void addPragmas();
  void addPrintedPragmas();
  void add(const clang::Token &token);
  void expandRootSignature();

  Source &source;
  ClangFiles &files;
  PreprocessorTarget target;
  clang::HeaderSearchOptions headerOptions;
  clang::PreprocessorOptions preprocessorOptions;
  clang::HeaderSearch headers;
  clang::TrivialModuleLoader modules;
  clang::Preprocessor preprocessor;
  std::optional<TokenPrinter> printer;

  uint64_t work = 0, numFiles = 0, conditionLength = 0;
  /// What `work` will reach once the tokens that macros have copied are read.
  uint64_t foreseenWork = 0;
  bool isStopped = false;
  std::vector<std::vector<WarningRule>> ruleStack{1};
};

struct Lexer::Callbacks : clang::PPCallbacks {
  explicit Callbacks(Lexer &lexer) : lexer(lexer) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    lexer.changeFile(lexer.files.sources.getLocForStartOfFile(file),
                     reason == LexedFileChangeReason::EnterFile);
  }
  void FileChanged(clang::SourceLocation place, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind, clang::FileID) override {
    if (reason == RenameFile && lexer.source.options.ignoresLineDirectives)
      lexer.cancelLineDirective(place);
  }
  void MacroDefined(const clang::Token &name,
                    const clang::MacroDirective *definition) override {
    if (lexer.source.options.expandsBeforePasting)
      expandBeforePasting(lexer.preprocessor, name,
                          *definition->getMacroInfo());
  }
  void MacroExpands(const clang::Token &name,
                    const clang::MacroDefinition &macro, clang::SourceRange,
                    const clang::MacroArgs *arguments) override {
    if (arguments)
      lexer.watchSubstitution(*macro.getMacroInfo(),
                              const_cast<clang::MacroArgs &>(*arguments));
    // Macros that give nothing are stopped by taking them away.
    clang::Token copy = name;
    lexer.watch(copy);
    if (lexer.isStopped)
      name.getIdentifierInfo()->setHasMacroDefinition(false);
  }

  Lexer &lexer;
};

void Lexer::stop(clang::SourceLocation place, const Twine &reason) {
  if (!std::exchange(isStopped, true))
    source.report(DiagnosticSeverity::Error,
                  files.sources.getExpansionLoc(place).getRawEncoding(),
                  reason);
  source.giveUp();
}

/// Sees every token, also those inside a directive or a macro's argument.
void Lexer::watch(const clang::Token &token) {
  work += getWork(token.isAnnotation() ? 0 : token.getLength());
  // To quote a string again, clang moves all that follows each of its escapes.
  if (clang::tok::isStringLiteral(token.getKind()) && token.getLiteralData()) {
    constexpr unsigned movedBytesPerUnit = 2048;
    StringRef text(token.getLiteralData(), token.getLength());
    work += text.count('\\') * text.size() / movedBytesPerUnit;
  }
  if (std::max(work, foreseenWork) > maxWork)
    stop(token.getLocation(),
         "preprocessing takes more than " + Twine(maxWork) + " tokens");
  // Clang recurses into a condition's operators.
  conditionLength =
      preprocessor.isParsingIfOrElifDirective() && token.isNot(tok::eod)
          ? conditionLength + 1
          : 0;
  if (conditionLength > maxConditionLength)
    stop(token.getLocation(),
         "a condition has more than " + Twine(maxConditionLength) + " tokens");
  // Each of clang's loops ends at one of these, and it has no other way out.
  if (isStopped && token.isNot(tok::eod))
    const_cast<clang::Token &>(token).setKind(conditionLength != 0 ? tok::eod
                                                                   : tok::eof);
}

/// Clang copies an argument for all its uses before `watch` sees any of them.
void Lexer::watchSubstitution(const clang::MacroInfo &macro,
                              clang::MacroArgs &arguments) {
  uint64_t copied =
      isStopped ? 0
                : measureSubstitution(preprocessor, macro, arguments, maxWork);
  foreseenWork = std::max(work, foreseenWork) + copied;
  if (isStopped || foreseenWork > maxWork)
    emptyArguments(arguments);
}

void Lexer::changeFile(clang::SourceLocation place, bool enters) {
  // The input and the predefined macros.
  constexpr unsigned numUnincluded = 2;
  if (clang::FileID file = files.sources.getFileID(place);
      enters && source.options.noteFile &&
      file != preprocessor.getPredefinesFileID())
    source.options.noteFile(files.sources.getBufferName(place),
                            splitInfinities(files.sources.getBufferData(file)),
                            files.included->getDepth());
  if (!enters)
    files.included->leave();
  else if (files.included->enter(files.sources.getBufferName(place));
           ++numFiles > maxIncludes + numUnincluded)
    stop(place,
         "files are included more than " + Twine(maxIncludes) + " times");
  // Elsewhere than in a system header, clang finds the line of each macro's
  // name, only to see whether it may warn about reserved names.
  clang::DirectoryLookup folder(
      *files.manager.getOptionalDirectoryRef(files.included->getSearchFolder()),
      clang::SrcMgr::C_System, /*isFramework=*/false);
  headers.SetSearchPaths({folder}, 0, 1, DenseMap<unsigned, unsigned>());
}

/// Clang has no switch for this, so a second entry restores the real place.
void Lexer::cancelLineDirective(clang::SourceLocation after) {
  clang::SourceLocation end = after.getLocWithOffset(-1);
  clang::PresumedLoc real =
      files.sources.getPresumedLoc(end, /*UseLineDirectives=*/false);
  if (real.isValid() &&
      files.sources.getFileID(end) != preprocessor.getPredefinesFileID())
    files.sources.AddLineNote(
        end, real.getLine() + 1,
        files.sources.getLineTableFilenameID(real.getFilename()),
        /*IsFileEntry=*/false, /*IsFileExit=*/false, clang::SrcMgr::C_User);
}

void Lexer::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                             const clang::Diagnostic &info) {
  SmallString<128> text;
  info.FormatDiagnostic(text);
  uint32_t place = info.getLocation().getRawEncoding();
  if (level == clang::DiagnosticsEngine::Note)
    return source.attachNote(place, text);
  if (level >= clang::DiagnosticsEngine::Error) {
    std::string fault = files.included->takeFault();
    if (fault.empty() && info.getID() == clang::diag::err_pp_file_not_found &&
        isBuiltOnlyIntoDXC(info.getArgStdStr(0)))
      fault = "DXC's built-in header '" + info.getArgStdStr(0) +
              "' is not supported";
    source.report(DiagnosticSeverity::Error, place,
                  fault.empty() ? text.str() : StringRef(fault));
    isStopped |=
        level == clang::DiagnosticsEngine::Fatal || source.hasGivenUp();
    return;
  }
  // DXC's preprocessor is older, and has few of the others.
  StringRef name =
      files.diagnostics.getDiagnosticIDs()->getWarningOptionForDiag(
          info.getID());
  if (!llvm::is_contained({"macro-redefined", "#warnings"}, name) ||
      llvm::is_contained(source.options.disabledWarnings, name))
    return source.flush();
  source.report(DiagnosticSeverity::Warning, place, text + " [-W" + name + "]");
}

void Lexer::addPragmas() {
  preprocessor.AddPragmaHandler(
      new WordsPragma("pack_matrix", [this](auto, ArrayRef<std::string> words) {
        source.orientations.emplace_back(source.tokens.size(),
                                         llvm::is_contained(words, "row_major")
                                             ? Orientation::Rows
                                             : Orientation::Columns);
      }));
  preprocessor.AddPragmaHandler(
      "dxc",
      new WordsPragma("diagnostic", [this](auto, ArrayRef<std::string> words) {
        words = words.drop_front();
        StringRef verb = words.empty() ? "" : StringRef(words.front());
        if (verb == "push")
          ruleStack.push_back(ruleStack.back());
        else if (verb == "pop" && ruleStack.size() > 1)
          ruleStack.pop_back();
        else if (words.size() == 2) {
          std::string name = StringRef(words[1]).trim('"').substr(2).str();
          llvm::erase_if(ruleStack.back(), [&](const WarningRule &rule) {
            return rule.name == name;
          });
          ruleStack.back().push_back({verb == "ignored"   ? WarningRule::Ignore
                                      : verb == "warning" ? WarningRule::Warn
                                                          : WarningRule::Fail,
                                      name});
        }
        source.warningRules.emplace_back(source.tokens.size(),
                                         ruleStack.back());
      }));
}

void Lexer::addPrintedPragmas() {
  preprocessor.AddPragmaHandler(new WordsPragma(
      "", [this](clang::SourceLocation place, ArrayRef<std::string> words) {
        printer->printPragma(place, words);
      }));
}

void Lexer::add(const clang::Token &token) {
  Token own{token.getKind(), token.getLocation().getRawEncoding(), nullptr};
  if (token.isAnnotation())
    return;
  if (printer)
    return printer->print(token);
  if (token.isLiteral() || token.is(tok::unknown)) {
    SmallString<64> spelling;
    own.word = source.words.get(preprocessor.getSpelling(token, spelling));
  } else if (clang::IdentifierInfo *name = token.getIdentifierInfo();
             name && token.isNot(tok::eof)) {
    own.kind = tok::identifier;
    own.word = getWord(*name, source.words);
  }
  source.tokens.push_back(own);
}

void Lexer::expandRootSignature() {
  clang::IdentifierInfo *name =
      preprocessor.getIdentifierInfo(source.options.rootSignatureMacro);
  const clang::MacroInfo *macro = preprocessor.getMacroInfo(name);
  if (!macro)
    return;
  source.rootSignatureSource = macro->getDefinitionLoc().getRawEncoding();
  auto call = std::make_unique<clang::Token[]>(2);
  for (auto [index, kind] : {std::pair(0, tok::identifier), {1, tok::eof}}) {
    call[index].startToken();
    call[index].setKind(kind);
    call[index].setLocation(macro->getDefinitionLoc());
  }
  call[0].setIdentifierInfo(name);
  preprocessor.EnterTokenStream(std::move(call), 2,
                                /*DisableMacroExpansion=*/false,
                                /*IsReinject=*/false);
  std::string &text = source.rootSignature.emplace();
  for (clang::Token token; preprocessor.Lex(token), token.isNot(tok::eof);) {
    std::string spelling = preprocessor.getSpelling(token);
    text += token.is(tok::string_literal) ? unquote(spelling) : spelling;
  }
}

void Lexer::run(std::string *printed) {
  files.diagnostics.setClient(this, /*ShouldOwnClient=*/false);
  // `__DATE__` and `__TIME__` must not make two runs differ.
  preprocessorOptions.SourceDateEpoch = 0;
  // `#pragma clang __debug crash` does what it says.
  preprocessorOptions.DisablePragmaDebugCrash = true;
  // `<#` means nothing in HLSL, nor to a LexedText.
  preprocessorOptions.LexEditorPlaceholders = false;
  preprocessor.Initialize(target);
  preprocessor.setPredefines(getPredefinedMacros(source.options));
  preprocessor.addPPCallbacks(std::make_unique<Callbacks>(*this));
  auto *replay = new Replay(preprocessor, *files.included, source.words);
  preprocessor.addPPCallbacks(std::unique_ptr<Replay>(replay));
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher([this](const clang::Token &t) { watch(t); });
  if (printed) {
    printer.emplace(preprocessor, *printed);
    addPrintedPragmas();
  } else {
    addPragmas();
  }
  preprocessor.EnterMainSourceFile();
  clang::Token token;
  do {
    preprocessor.Lex(token);
    add(token);
    if (!printed && !isStopped && !token.isAnnotation())
      work += replay->copyAfter(token, source.tokens, maxWork - work);
  } while (token.isNot(tok::eof));
  if (!isStopped && !source.options.rootSignatureMacro.empty())
    expandRootSignature();
  // A name is in the table once any token has spelled it.
  const clang::IdentifierTable &names = preprocessor.getIdentifierTable();
  for (StringRef macro :
       {"__spirv__", "__SPIRV_MAJOR_VERSION__", "__SPIRV_MINOR_VERSION__"})
    source.hasTargetMattered |= names.find(macro) != names.end();
  files.diagnostics.setClient(new clang::IgnoringDiagConsumer);
}

void Source::read(llvm::MemoryBufferRef input, std::set<std::string> *includes,
                  std::string *printed) {
  files = std::make_unique<ClangFiles>(options, includes);
  llvm::Expected<std::string> text = decodeText(input);
  if (!text)
    return report(DiagnosticSeverity::Error, 0, toString(text.takeError()));
  StringRef name = input.getBufferIdentifier();
  files->sources.setMainFileID(
      files->sources.createFileID(llvm::MemoryBuffer::getMemBuffer(
          files->included->addInput(name, std::move(*text)), name)));
  Lexer(*this).run(printed);
}

} // namespace mlir::hlslres::frontend
