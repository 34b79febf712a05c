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

struct Shader {
  /// Fails if the module is not one shader that a container can describe.
  /// A library has no container, but its code can be shown.
  static FailureOr<Shader> gather(ModuleOp module, bool allowLibrary = false);

  bool isLibrary() const { return !hasEntryPoint; }
  bool has(ShaderFlags flag) const { return bitEnumContainsAny(flags, flag); }
  ArrayRef<ResourceOp> getResources(RegisterClass registerClass) const {
    return resources[llvm::to_underlying(registerClass)];
  }

  bool hasEntryPoint = false;
  /// The entry point's, or all of a library's.
  SmallVector<LLVM::LLVMFuncOp, 1> functions;
  StringRef name;
  DenseMap<StringAttr, LLVM::GlobalOp> globals;
  ShaderKind stage;
  /// The minor versions: of shader model 6, and of validator 1.
  unsigned shaderModel;
  unsigned validator;
  bool hasNative16BitTypes;
  ShaderFlags flags;
  /// Empty, or the mode for 32-bit floats.
  StringRef denorm;
  ArrayRef<int32_t> threads;
  WaveSize waveSize;
  ArrayRef<int32_t> rootSignature;
  Signature inputs;
  Signature outputs;
  /// By register class and id.
  std::array<SmallVector<ResourceOp>, 4> resources;
};

/// Which outputs may depend on which inputs. Components are numbered
/// 4 * row + column, and a set of outputs has one bit for each.
struct Dependencies {
  /// Lets every output that is written depend on everything that is read.
  explicit Dependencies(const Shader &shader);

  /// One more than the last component of each signature.
  uint32_t numInputs;
  uint32_t numOutputs;
  /// A set of outputs; empty unless the shader reads SV_ViewID.
  SmallVector<uint32_t> onViewId;
  /// A set of outputs for each input.
  SmallVector<uint32_t> onInputs;
};

inline bool takesRegister(SignatureElementAttr element) {
  return element.getStartRow() >= 0;
}

/// A system value's name as Direct3D spells it; any other name as it is.
StringRef getSemanticName(SignatureElementAttr element);
llvm::dxbc::D3DSystemValue getSystemValue(SignatureElementAttr element);
llvm::dxbc::SigComponentType getSignatureType(SignatureElementAttr element);

/// Prints the signatures, bindings and flags as comments of assembly.
void printSummary(const Shader &shader, raw_ostream &os);

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_SHADER_H
