// What a module declares about its shader, gathered for the parts to read.

#ifndef HLSLRES_LIB_TARGET_DXIL_SHADER_H
#define HLSLRES_LIB_TARGET_DXIL_SHADER_H

#include "HLSLRes/Dialect/DXIL/Ops.h"
#include "HLSLRes/Dialect/HLSLRes/Attributes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/BinaryFormat/DXContainer.h"

#include <array>

namespace mlir::hlslres::dxil {

using Signature = SmallVector<SignatureElementAttr>;

/// The lanes that a compute shader asks for. Zero stands for none: a single
/// size has only a minimum.
struct WaveSize {
  uint32_t minimum = 0;
  uint32_t maximum = 0;
  uint32_t preferred = 0;
};

struct Entry {
  const Signature &getSignature(SignatureKind kind) const {
    return signatures[unsigned(kind)];
  }
  bool hasPatchSignature() const {
    return stage == ShaderKind::Hull || stage == ShaderKind::Domain ||
           stage == ShaderKind::Mesh;
  }
  /// A bit for each stream of a geometry shader.
  unsigned getStreamMask() const;
  /// DXIL's numbers for the state's `input` and `output` in this stage.
  unsigned getInputNumber() const;
  unsigned getOutputNumber() const;

  EntryPointOp op;
  ShaderKind stage;
  StageStateAttr state;
  LLVM::LLVMFuncOp function, patchFunction;
  ArrayRef<int32_t> threads;
  WaveSize waveSize;
  uint32_t payloadBytes = 0, attributeBytes = 0;
  std::array<Signature, 3> signatures;
};

/// One entry point, or a library.
struct Shader {
  /// Fails if the module is nothing that a container can describe.
  static FailureOr<Shader> gather(ModuleOp module);

  ShaderKind getStage() const {
    return isLibrary ? ShaderKind::Library : entries.front().stage;
  }
  bool has(ShaderFlags flag) const { return bitEnumContainsAny(flags, flag); }
  ArrayRef<ResourceOp> getResources(RegisterClass registerClass) const {
    return resources[llvm::to_underlying(registerClass)];
  }
  /// In the order of the container's tables.
  SmallVector<ResourceOp> listResources() const;
  /// Null unless the handle names a resource of a library, by constants.
  ResourceOp findResource(CreateHandleForLibOp handle) const;

  ModuleOp module;
  bool isLibrary = false;
  SmallVector<Entry, 1> entries;
  /// The entry point's, or all of a library's.
  SmallVector<LLVM::LLVMFuncOp, 2> functions;
  DenseMap<StringAttr, LLVM::GlobalOp> globals;
  /// The minor versions: of shader model 6, and of validator 1.
  unsigned shaderModel;
  unsigned validator;
  bool hasNative16BitTypes;
  ShaderFlags flags;
  /// By register class and id.
  std::array<SmallVector<ResourceOp>, 4> resources;
  SmallVector<SubobjectOp, 0> subobjects;
  SmallVector<PayloadAccessOp, 0> payloads;
};

/// What `dxil.flags` says of a library or of one of its functions.
ShaderFlags getLibraryFlags(Operation *op);

/// The function's name in the program.
StringRef getLinkName(LLVM::LLVMFuncOp function);

/// Which outputs may depend on which inputs. Components are numbered
/// 4 * row + column, and a set of outputs has one bit for each.
struct Dependencies {
  /// Lets every output that is written depend on everything that is read.
  Dependencies(const Signature &inputs, const Signature &outputs,
               unsigned stream, bool readsViewId);

  /// One more than the last component of each signature.
  uint32_t numInputs;
  uint32_t numOutputs;
  /// A set of outputs; empty unless the shader reads SV_ViewID.
  SmallVector<uint32_t> onViewId;
  /// A set of outputs for each input.
  SmallVector<uint32_t> onInputs;
};

/// Those of each stream's outputs, and then any that the patch signature is
/// part of.
SmallVector<Dependencies, 2> findDependencies(const Shader &shader);

inline bool takesRegister(SignatureElementAttr element) {
  return element.getStartRow() >= 0;
}

/// A system value's name as Direct3D spells it; any other name as it is.
StringRef getSemanticName(SignatureElementAttr element);
llvm::dxbc::SigComponentType getSignatureType(SignatureElementAttr element);

/// Prints the signatures, bindings and flags as comments of assembly.
void printSummary(const Shader &shader, raw_ostream &os);

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_SHADER_H
