// A parsed command line.

#ifndef HLSLRES_LIB_DRIVER_OPTIONS_H
#define HLSLRES_LIB_DRIVER_OPTIONS_H

#include "HLSLRes/Frontend/Frontend.h"
#include "HLSLRes/Pipelines/Pipelines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

namespace mlir::hlslres {

/// Where --emit stops.
enum class Emit { Binary, HLSLRes, SPIRV, DXIL, LLVM };

struct Options {
  std::string input;
  /// The response and batch files, which no output may replace either.
  std::vector<std::string> argumentFiles;

  std::string output;
  std::string listing;
  std::string extraSPIRV;
  std::string depfile;
  bool writeDepfile = false;
  std::string reflection;
  std::string rootSignature;
  std::string lockFile;
  std::string reproducer;
  bool describe = false;

  Emit emit = Emit::Binary;
  bool spirv = false;
  bool isLibrary = false;
  bool hasProfile = false;
  bool hasLanguageVersion = false;
  bool warningsAsErrors = false;
  bool hidesWarnings = false;
  bool sourceLines = false;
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

  /// Empty if none is written.
  std::string getDepfile() const {
    return depfile.empty() && writeDepfile ? output + ".d" : depfile;
  }
  bool describesShaders() const {
    return describe || !reflection.empty() || !rootSignature.empty();
  }
};

/// Applies `arguments`, response files included, on top of `options`.
llvm::Error parseArguments(ArrayRef<std::string> arguments, Options &options);

void printHelp(raw_ostream &stream);

inline llvm::Error makeError(const Twine &text) {
  return llvm::createStringError(text);
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_OPTIONS_H
