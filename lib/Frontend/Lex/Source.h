// The preprocessed text of a shader, and the messages that point into it.

#ifndef HLSLRES_LIB_FRONTEND_LEX_SOURCE_H
#define HLSLRES_LIB_FRONTEND_LEX_SOURCE_H

#include "IdleBodies.h"
#include "Words.h"
#include "mlir/IR/Diagnostics.h"

#include "HLSLRes/Frontend/Frontend.h"

namespace mlir::hlslres::frontend {

class ClangFiles;

enum class Orientation : uint8_t { Unset, Rows, Columns };

/// A `#pragma dxc diagnostic`, or what holds again after its `pop`.
struct WarningRule {
  enum Action { Ignore, Warn, Fail } action;
  std::string name;
};

class Source {
public:
  Source(MLIRContext *context, const FrontEndOptions &options);
  ~Source();

  /// Preprocesses all of the text. `includes` gains the files that were read,
  /// and `printed` gets the result as text; either may be null.
  void read(llvm::MemoryBufferRef input, std::set<std::string> *includes,
            std::string *printed = nullptr);

  /// Ends with `eof`.
  std::vector<Token> tokens;
  /// What the macro of `-rootsig-define` gives, if it is defined.
  std::optional<std::string> rootSignature;
  Words words;

  /// The phases know the target only from here, and ask last, where the answer
  /// decides. What a phase makes without asking serves both targets.
  bool isForVulkan() {
    hasTargetMattered = true;
    ++numTraces;
    return options.forVulkan;
  }
  bool hasTargetMattered = false;

  /// Finds none without a cache.
  void findIdleBodies();
  IdleBodies idleBodies;
  /// Counts what reading a function does beyond that function: messages,
  /// questions about the target, and changes to the rest of the program.
  unsigned numTraces = 0;

  /// What `#pragma pack_matrix` says at a position.
  Orientation getOrientation(Position at) const;
  Location getLocation(Position at);
  Location locateRootSignature() { return locate(rootSignatureSource); }

  void error(Position at, const Twine &text);
  /// `name` is what follows `-Wno-`.
  void warn(Position at, StringRef name, const Twine &text,
            WarningRule::Action byDefault = WarningRule::Warn);
  /// Belongs to the last error or warning, and goes with it if that is off.
  void note(Position at, const Twine &text);
  /// Passes on the last message, which has waited for its notes.
  void flush() { pending.reset(); }

  bool hasErrors() const { return numErrors != 0; }
  /// Nothing more is reported, so the work may end.
  bool hasGivenUp() const { return numErrors >= maxErrors; }
  void giveUp() { numErrors = maxErrors; }

private:
  friend class Lexer;
  static constexpr unsigned maxErrors = 20;

  /// These take clang's encoding of a location.
  void report(DiagnosticSeverity severity, uint32_t source, const Twine &text);
  void attachNote(uint32_t source, const Twine &text);
  Location locate(uint32_t source);
  void addContext(Diagnostic &diagnostic, uint32_t source, bool withIncluders);

  MLIRContext *context;
  const FrontEndOptions &options;
  std::unique_ptr<ClangFiles> files;
  uint32_t rootSignatureSource = 0;
  /// Each holds from its position to the next one's.
  std::vector<std::pair<Position, Orientation>> orientations;
  std::vector<std::pair<Position, std::vector<WarningRule>>> warningRules;

  std::optional<InFlightDiagnostic> pending;
  unsigned numErrors = 0, numWarnings = 0;
  /// By position.
  std::vector<LocationAttr> locations;
  DenseMap<const char *, StringAttr> fileNames;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_SOURCE_H
