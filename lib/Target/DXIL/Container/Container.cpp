// Makes the parts of a container.

#include "HLSLRes/Target/DXIL/Container.h"

#include "Parts.h"
#include "Target/DXIL/Debug/DebugInfo.h"
#include "Target/DXIL/Translate.h"

#include "llvm/Support/MD5.h"

namespace mlir::hlslres::dxil {

using namespace llvm::dxbc;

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

/// `sources` is empty unless the hash covers them.
static Bytes encodeHash(const Bytes &bitcode, StringRef sources) {
  llvm::MD5 md5;
  md5.update(StringRef(bitcode.data(), bitcode.size()));
  md5.update(sources);
  ShaderHash hash{};
  if (!sources.empty())
    hash.Flags = llvm::to_underlying(HashFlags::IncludesSource);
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

static void addPart(ContainerParts &parts, StringRef name, const Bytes &bytes) {
  parts.set(name, llvm::toStringRef(ArrayRef(bytes)));
}

static void addShaderParts(const Shader &shader, ContainerParts &parts) {
  const Entry &entry = shader.entries.front();
  addPart(parts, "ISG1", encodeSignature(shader, SignatureKind::Input));
  addPart(parts, "OSG1", encodeSignature(shader, SignatureKind::Output));
  if (!entry.getSignature(SignatureKind::Patch).empty())
    addPart(parts, "PSG1", encodeSignature(shader, SignatureKind::Patch));
  addPart(parts, "PSV0", encodePipelineState(shader));
  if (auto words = EntryPointOp(entry.op).getRootSignature();
      words && !words->empty()) {
    Bytes bytes;
    appendRecords(bytes, *words);
    addPart(parts, part_names::rootSignature, bytes);
  }
}

static Bytes encodeBitcode(const typed::Program &program) {
  Bytes bitcode;
  writeBitcode(program, bitcode);
  return bitcode;
}

static LogicalResult addReflection(const Shader &shader,
                                   const typed::Program &code,
                                   ContainerParts &parts) {
  typed::Program program;
  if (failed(translateProgram(shader, program, Purpose::Reflection)))
    return failure();
  if (!shader.isLibrary)
    addCounters(code, program);
  addPart(parts, part_names::reflection,
          encodeProgram(shader, encodeBitcode(program)));
  return success();
}

/// Returns the part that holds the sources.
static StringRef addDebugParts(const Shader &shader,
                               const DXILDebugOptions &debug,
                               typed::Program &program, ContainerParts &parts) {
  if (debug.hasProgram) {
    addDebugInfo(shader, *debug.sources, program);
    addPart(parts, part_names::debugProgram,
            encodeProgram(shader, encodeBitcode(program)));
  } else {
    addPart(parts, part_names::sources, encodeSources(*debug.sources));
  }
  return parts.parts.back().bytes;
}

} // namespace mlir::hlslres::dxil

namespace mlir::hlslres {

std::string getPDBName(const DXILDebugOptions &options,
                       const ContainerParts &parts) {
  if (!options.path.empty() && options.path.back() != '/')
    return options.path;
  const std::string *hash = parts.find(part_names::hash);
  return llvm::toHex((hash ? StringRef(*hash) : StringRef()).take_back(16),
                     /*LowerCase=*/true) +
         ".pdb";
}

FailureOr<ContainerParts> makeDXILContainer(ModuleOp module,
                                            const DXILDebugOptions &debug) {
  using namespace dxil;
  typed::Program program;
  FailureOr<Shader> shader = translateModule(module, program);
  if (failed(shader))
    return failure();
  if (shader->isLibrary && (shader->shaderModel < 3 || shader->validator != 8))
    return emitError(module.getLoc(),
                     "a library's container needs shader model "
                     "6.3 or later, and validator version 1.8");
  ContainerParts parts;
  Bytes features;
  appendRecord(features, getFeatures(shader->flags));
  addPart(parts, "SFI0", features);
  if (shader->isLibrary)
    addPart(parts, part_names::runtimeData, encodeRuntimeData(*shader));
  else
    addShaderParts(*shader, parts);
  if (failed(addReflection(*shader, program, parts)))
    return failure();
  Bytes bitcode = encodeBitcode(program);
  StringRef sources =
      debug.sources ? addDebugParts(*shader, debug, program, parts) : "";
  addPart(parts, part_names::hash,
          encodeHash(bitcode, debug.hashesSources ? sources : ""));
  if (debug.sources)
    addPart(parts, part_names::debugName,
            encodeDebugName(getPDBName(debug, parts)));
  addPart(parts, part_names::program, encodeProgram(*shader, bitcode));
  return parts;
}

LogicalResult writeDXILContainer(ModuleOp module,
                                 SmallVectorImpl<char> &container) {
  FailureOr<ContainerParts> parts = makeDXILContainer(module);
  if (succeeded(parts))
    llvm::append_range(container, parts->encode());
  return parts;
}

LogicalResult writeDXILBitcode(ModuleOp module,
                               SmallVectorImpl<char> &bitcode) {
  typed::Program program;
  if (failed(dxil::translateModule(module, program)))
    return failure();
  writeBitcode(program, bitcode);
  return success();
}

LogicalResult printDXIL(ModuleOp module, raw_ostream &os) {
  typed::Program program;
  FailureOr<dxil::Shader> shader = dxil::translateModule(module, program);
  if (failed(shader))
    return failure();
  printSummary(*shader, os);
  printAssembly(program, os);
  return success();
}

} // namespace mlir::hlslres
