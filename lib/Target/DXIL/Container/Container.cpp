// Puts the parts of a container together and signs it.

#include "HLSLRes/Target/DXIL/Container.h"

#include "Digest.h"
#include "Parts.h"
#include "Target/DXIL/Translate.h"

#include "llvm/Support/MD5.h"

namespace mlir::hlslres::dxil {

using namespace llvm::dxbc;
using Part = std::pair<StringRef, Bytes>;

LogicalResult translateProgram(const Shader &shader, typed::Program &program) {
  Translation translation(shader, program);
  if (failed(translateFunctions(translation)) ||
      failed(translateMetadata(translation)))
    return failure();
  program.dataLayout =
      shader.hasNative16BitTypes
          ? "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-"
            "f64:64-n8:16:32:64"
          : "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-"
            "f64:64-n8:16:32:64";
  return success();
}

static FailureOr<Shader> translate(ModuleOp module, typed::Program &program) {
  FailureOr<Shader> shader = Shader::gather(module);
  if (failed(shader) || failed(translateProgram(*shader, program)))
    return failure();
  return shader;
}

uint64_t getFeatures(ShaderFlags flags) {
  constexpr std::pair<int, int> featureAndFlagBits[] = {
#define SHADER_FEATURE_FLAG(feature, flag, name, text) {feature, flag},
#include "llvm/BinaryFormat/DXContainerConstants.def"
  };
  uint64_t features = 0;
  for (auto [feature, flag] : featureAndFlagBits)
    if (flag >= 0)
      features |= (llvm::to_underlying(flags) >> flag & 1) << feature;
  if (bitEnumContainsAny(flags, ShaderFlags::LowPrecisionPresent))
    features |= llvm::to_underlying(
        bitEnumContainsAny(flags, ShaderFlags::UseNativeLowPrecision)
            ? FeatureFlags::NativeLowPrecision
            : FeatureFlags::MinimumPrecision);
  return features;
}

static Bytes encodeHash(const Bytes &bitcode) {
  llvm::MD5 md5;
  md5.update(StringRef(bitcode.data(), bitcode.size()));
  ShaderHash hash{};
  llvm::copy(md5.final(), hash.Digest);
  Bytes part;
  appendRecord(part, hash);
  return part;
}

static Bytes encodeProgram(const Shader &shader, const Bytes &bitcode) {
  ProgramHeader header{};
  header.Version = ProgramHeader::getVersion(6, shader.shaderModel);
  header.ShaderKind = llvm::to_underlying(shader.getStage());
  header.Size = (sizeof(header) + bitcode.size()) / sizeof(uint32_t);
  llvm::copy(StringRef("DXIL"), header.Bitcode.Magic);
  header.Bitcode.MajorVersion = 1;
  header.Bitcode.MinorVersion = shader.shaderModel;
  header.Bitcode.Offset = sizeof(BitcodeHeader);
  header.Bitcode.Size = bitcode.size();
  Bytes part;
  appendRecord(part, header);
  part.append(bitcode);
  return part;
}

static Bytes assemble(ArrayRef<Part> parts) {
  SmallVector<uint32_t> offsets;
  uint32_t size = sizeof(Header) + parts.size() * sizeof(uint32_t);
  for (const auto &[name, contents] : parts) {
    offsets.push_back(size);
    size += sizeof(PartHeader) + contents.size();
  }
  Header header{};
  llvm::copy(StringRef("DXBC"), header.Magic);
  header.Version = {1, 0};
  header.FileSize = size;
  header.PartCount = parts.size();

  Bytes container;
  container.reserve(size);
  appendRecord(container, header);
  appendRecords(container, ArrayRef(offsets));
  for (const auto &[name, contents] : parts) {
    container.append(name.begin(), name.end());
    appendWord(container, contents.size());
    container.append(contents);
  }
  StringRef bytes(container.data(), container.size());
  llvm::copy(
      computeContainerDigest(bytes.drop_front(offsetof(Header, Version))),
      container.begin() + offsetof(Header, FileHash));
  return container;
}

static void addShaderParts(const Shader &shader, SmallVectorImpl<Part> &parts) {
  const Entry &entry = shader.entries.front();
  parts.emplace_back("ISG1", encodeSignature(shader, SignatureKind::Input));
  parts.emplace_back("OSG1", encodeSignature(shader, SignatureKind::Output));
  if (!entry.getSignature(SignatureKind::Patch).empty())
    parts.emplace_back("PSG1", encodeSignature(shader, SignatureKind::Patch));
  parts.emplace_back("PSV0", encodePipelineState(shader));
  if (auto words = EntryPointOp(entry.op).getRootSignature();
      words && !words->empty())
    appendRecords(parts.emplace_back("RTS0", Bytes()).second, *words);
}

static Bytes encodeContainer(const Shader &shader, const Bytes &bitcode) {
  SmallVector<Part, 8> parts;
  appendRecord(parts.emplace_back("SFI0", Bytes()).second,
               getFeatures(shader.flags));
  if (shader.isLibrary)
    parts.emplace_back("RDAT", encodeRuntimeData(shader));
  else
    addShaderParts(shader, parts);
  parts.emplace_back("HASH", encodeHash(bitcode));
  parts.emplace_back("DXIL", encodeProgram(shader, bitcode));
  // Parts touch, and old validators forbid padding a signature. Such parts go
  // last, since readers such as LLVM's expect the others to be aligned.
  std::stable_partition(parts.begin(), parts.end(), [](const Part &part) {
    return part.second.size() % sizeof(uint32_t) == 0;
  });
  return assemble(parts);
}

} // namespace mlir::hlslres::dxil

namespace mlir::hlslres {

LogicalResult writeDXILContainer(ModuleOp module,
                                 SmallVectorImpl<char> &container) {
  typed::Program program;
  FailureOr<dxil::Shader> shader = dxil::translate(module, program);
  if (failed(shader))
    return failure();
  if (shader->isLibrary && (shader->shaderModel < 3 || shader->validator != 8))
    return emitError(module.getLoc(),
                     "a library's container needs shader model "
                     "6.3 or later, and validator version 1.8");
  dxil::Bytes bitcode;
  writeBitcode(program, bitcode);
  container.append(dxil::encodeContainer(*shader, bitcode));
  return success();
}

LogicalResult writeDXILBitcode(ModuleOp module,
                               SmallVectorImpl<char> &bitcode) {
  typed::Program program;
  if (failed(dxil::translate(module, program)))
    return failure();
  writeBitcode(program, bitcode);
  return success();
}

LogicalResult printDXIL(ModuleOp module, raw_ostream &os) {
  typed::Program program;
  FailureOr<dxil::Shader> shader = dxil::translate(module, program);
  if (failed(shader))
    return failure();
  printSummary(*shader, os);
  printAssembly(program, os);
  return success();
}

} // namespace mlir::hlslres
