// A parsed command line.

#ifndef HLSLRES_LIB_DRIVER_OPTIONS_H
#define HLSLRES_LIB_DRIVER_OPTIONS_H

#include "HLSLRes/Driver/Driver.h"
#include "HLSLRes/Frontend/Frontend.h"
#include "HLSLRes/Pipelines/Pipelines.h"
#include "HLSLRes/Target/Debug/Sources.h"
#include "HLSLRes/Target/SPIRV/Serialize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

namespace mlir::hlslres {

enum class InputLanguage { HLSL, LLVM, MLIR };

/// Where --emit stops.
enum class Emit { Binary, HLSLRes, SPIRV, DXIL, LLVM };

/// All but the first need no module.
enum class Action {
  Compile,
  Preprocess,
  ListDependencies,
  CompileRootSignature,
  DumpBinary,
};

/// -Zs keeps the sources, and -Zi adds the program's lines.
enum class DebugLevel { None, Sources, Full };

/// The flags that take a container's parts out, or put others in.
struct ContainerOptions {
  std::string reflection, rootSignature, hash, pdb, privateData;
  std::string newRootSignature, newPrivateData;
  /// The names of the parts.
  std::vector<StringRef> stripped;
  bool embedsDebug = false;
  bool hashesSources = false;
  bool extractsRootSignature = false;
};

struct Options {
  /// --driver-mode=dxc
  bool actsAsDXC = false;
  Action action = Action::Compile;
  std::string input;
  /// The response and batch files, which no output may replace either.
  std::vector<std::string> argumentFiles;

  std::string output;
  std::string listing;
  std::string header, headerVariable;
  std::string preprocessed;
  std::string messageFile;
  std::string extraSPIRV;
  std::string depfile;
  bool writeDepfile = false;
  std::string reflection;
  std::string rootSignature;
  std::string lockFile;
  std::string reproducer;
  bool describe = false;
  bool showsIncludes = false;
  bool reportsTimes = false;
  ContainerOptions container;

  Emit emit = Emit::Binary;
  bool spirv = false;
  bool isLibrary = false;
  bool hasProfile = false;
  bool hasLanguageVersion = false;
  bool warningsAsErrors = false;
  bool hidesWarnings = false;
  /// The names of -Werror=NAME and of -Wno-error=NAME.
  std::vector<std::string> fatalWarnings, sparedWarnings;
  bool hidesWarningNames = false;
  Message::Format messageFormat = Message::Format::Clang;
  DebugLevel debug = DebugLevel::None;
  /// What -fspv-debug and -fspv-max-id say, and whether the first is given.
  SerializeOptions serialize;
  bool choosesSPIRVDebug = false;
  /// The flags that debug information records.
  std::vector<DebugSources::Argument> arguments;
  bool maximalReconvergence = false;
  StageModes denorm = StageModes::None;
  bool packsOptimized = false;
  bool sortsSemantics = false;
  std::string vulkanEntryPoint;
  std::string triple;
  FrontEndOptions frontEnd;
  PipelineOptions pipeline;

  std::string batch;
  bool link = false;
  /// 0 is one for each core.
  unsigned threads = 0;
  bool help = false;
  bool version = false;

  void addProfileFlag(ProfileFlags flag);

  /// Empty if none is written.
  std::string getDepfile() const;
  /// Empty unless the action is to preprocess.
  std::string getPreprocessedFile() const;
  /// The files that the flags name, with empty names among them.
  std::vector<std::string> getOutputFiles() const;
  /// The input's extension tells its language.
  InputLanguage getLanguage() const;
  bool hasHLSL() const { return getLanguage() == InputLanguage::HLSL; }
  bool describesShaders() const {
    return describe || !reflection.empty() || !rootSignature.empty();
  }
};

/// Refuses flags that do not go together, and fills in what follows from them.
llvm::Error completeOptions(Options &options);

/// Applies `arguments`, response files included, on top of `options`.
llvm::Error parseArguments(ArrayRef<std::string> arguments, Options &options);

void printHelp(raw_ostream &stream);

inline llvm::Error makeError(const Twine &text) {
  return llvm::createStringError(text);
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_OPTIONS_H
