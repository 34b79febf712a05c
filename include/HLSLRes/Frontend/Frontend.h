// Translates HLSL to the hlslres dialect.

#ifndef HLSLRES_FRONTEND_FRONTEND_H
#define HLSLRES_FRONTEND_FRONTEND_H

#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace mlir::hlslres {

/// Lets several compiles, in any threads, read each include once, and check
/// once the functions that they do not call. It changes no result, as long as
/// the files stay as they are. It keeps about 20 MiB at most.
class SourceCache;
std::shared_ptr<SourceCache> makeSourceCache();

/// What DXC's flags say of the source.
struct FrontEndOptions {
  /// None for a library, whose roots are its `export` and `[shader]` functions.
  std::optional<Stage> stage;
  /// The 5 of shader model 6.5.
  unsigned minorModel = 5;
  std::string entryPoint = "main";
  /// 2016, 2017, 2018 or 2021, or 2029 for `-HV 202x`.
  unsigned languageVersion = 2021;
  /// Each is `NAME` or `NAME=VALUE`.
  std::vector<std::string> macros;
  std::vector<std::string> includeFolders;
  /// The names that follow `-Wno-`.
  std::vector<std::string> disabledWarnings;
  /// The macro of `-rootsig-define`.
  std::string rootSignatureMacro;
  /// The 0 of `-force-rootsig-ver rootsig_1_0`.
  unsigned rootSignatureMinor = 1;

  /// Takes the place of the file system. It is asked once for each path at
  /// which an include is looked for, and gives the bytes of the file there.
  std::function<std::optional<std::string>(StringRef path)> readInclude;
  std::shared_ptr<SourceCache> sourceCache;
  /// Told of each file as its reading starts. The input's depth is 0.
  std::function<void(StringRef path, StringRef text, unsigned depth)> noteFile;
  /// `-ignore-line-directives`.
  bool ignoresLineDirectives = false;
  /// For debug information. Code from a called function then has the location
  /// `callsite(fused<"NAME"(DECLARATION)>[PLACE] at CALLER)`.
  bool tracksCalls = false;
  /// With `tracksCalls`, adds `hlslres.debug_value` for locals and parameters.
  bool tracksLocals = false;
  /// `-Gfa` or `-Gfp`: the hint of a branch that has none.
  std::optional<BranchHint> branchHint;

  /// A library's `-exports`: each is `NAME` or `NEW,OTHER=NAME`, and several
  /// may be joined by `;`. Without any, it has all its roots.
  std::vector<std::string> exports;
  /// `-default-linkage external`: a function needs no `export`.
  bool exportsByDefault = false;
  /// `-export-shaders-only`.
  bool exportsOnlyShaders = false;
  /// `-enable-payload-qualifiers` or its opposite. They count from model 6.7.
  std::optional<bool> hasPayloadQualifiers;

  /// Defines `__spirv__`, and gives the `vk` namespace its meaning.
  bool forVulkan = false;
  /// The 5 of SPIR-V 1.5, for `__SPIRV_MINOR_VERSION__`.
  unsigned spirvMinor = 0;
  bool has16BitTypes = false;
  /// `-Zpr`, `-Gis` and `-Gec`.
  bool packsRows = false;
  bool isPrecise = false;
  bool isBackwardCompatible = false;
  /// `-flegacy-macro-expansion`: the operands of `##` are expanded first.
  bool expandsBeforePasting = false;
  /// `-fvk-invert-y` and `-fvk-use-dx-position-w`.
  bool invertsY = false;
  bool invertsW = false;
  /// `-fspv-use-legacy-buffer-matrix-order`.
  bool hasRowsInRawBuffers = false;
  /// `-fvk-support-nonzero-base-vertex` and `-instance`.
  bool subtractsBaseVertex = false;
  bool subtractsBaseInstance = false;
  /// The binding policy `dxc`. For Direct3D, a struct of push constants is then
  /// a loose global, each resource of an array in a struct or a `cbuffer` is
  /// bound by itself, and resources are declared in DXC's order.
  bool bindsAsDXC = false;
  /// As DXC does, gives a matrix that is a structured buffer's whole element,
  /// or that a template's parameters decide, the order of `-Zpr` or `-Zpc`,
  /// whatever the source says.
  bool ignoresElementOrder = false;

  /// The module goes straight to `buildResolvePipeline`. It then needs no
  /// anchors, and only the operations of hlslres are verified: no source can
  /// make the others invalid.
  bool isForOwnPipeline = false;
};

/// Takes `--import-hlsl`'s and `-T`'s spelling, such as "cs_6_5" or "lib_6_x".
LogicalResult parseProfile(StringRef profile, FrontEndOptions &options);

/// Takes `-HV`'s spelling, such as "2018" or "202x".
LogicalResult parseLanguageVersion(StringRef version, FrontEndOptions &options);

/// The name of `input` is its path, beside which includes are looked for.
/// Returns a verified module, or null after a diagnostic. `includes` gains the
/// files that were read, also after a failure. The deepest input within the
/// limits needs a stack of 64 MiB.
OwningOpRef<ModuleOp> importHLSL(llvm::MemoryBufferRef input,
                                 MLIRContext *context,
                                 const FrontEndOptions &options,
                                 std::set<std::string> *includes = nullptr);

struct ModulesForBoth {
  OwningOpRef<ModuleOp> direct3D;
  /// Null if it would be the same.
  OwningOpRef<ModuleOp> vulkan;
};

/// As `importHLSL` without and with `forVulkan`. It repeats only the phases
/// from the first in which the target matters to this source.
FailureOr<ModulesForBoth>
importHLSLForBoth(llvm::MemoryBufferRef input, MLIRContext *context,
                  FrontEndOptions options,
                  std::set<std::string> *includes = nullptr);

/// The text that the preprocessor gives, with `#line` and `#pragma` lines.
FailureOr<std::string>
preprocessHLSL(llvm::MemoryBufferRef input, MLIRContext *context,
               const FrontEndOptions &options,
               std::set<std::string> *includes = nullptr);

/// The root signature that `options.rootSignatureMacro` spells, as the value of
/// a `root_signature` attribute. The source is only preprocessed.
FailureOr<SmallVector<int32_t>>
importRootSignature(llvm::MemoryBufferRef input, MLIRContext *context,
                    const FrontEndOptions &options,
                    std::set<std::string> *includes = nullptr);

/// What clang's format shows around a diagnostic of `importHLSL`. Both are
/// whole lines, and empty for other diagnostics.
struct SourceContext {
  /// "In file included from ...", which comes before the message.
  StringRef includers;
  /// The source's line and a caret.
  StringRef excerpt;
};
SourceContext getSourceContext(Diagnostic &diagnostic);

/// Writes the reference page of the intrinsics and the objects' methods.
void printIntrinsics(raw_ostream &stream);

} // namespace mlir::hlslres

#endif // HLSLRES_FRONTEND_FRONTEND_H
