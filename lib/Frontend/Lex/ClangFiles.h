// The objects of clang that know files and locations.

#ifndef HLSLRES_LIB_FRONTEND_LEX_CLANGFILES_H
#define HLSLRES_LIB_FRONTEND_LEX_CLANGFILES_H

#include "Files.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"

namespace mlir::hlslres::frontend {

class ClangFiles {
public:
  ClangFiles(const FrontEndOptions &options, std::set<std::string> *read)
      : included(new IncludedFiles(options, read)),
        diagnostics(clang::DiagnosticIDs::create(), diagnosticOptions,
                    new clang::IgnoringDiagConsumer),
        manager({}, included), sources(diagnostics, manager) {}

  llvm::IntrusiveRefCntPtr<IncludedFiles> included;
  clang::LangOptions language = getLanguage();
  clang::DiagnosticOptions diagnosticOptions;
  clang::DiagnosticsEngine diagnostics;
  clang::FileManager manager;
  clang::SourceManager sources;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_CLANGFILES_H
