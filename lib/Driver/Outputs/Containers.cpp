// Takes parts out of a DXIL container for their own files, and puts others in.

#include "Driver/Job.h"
#include "HLSLRes/Analysis/RootSignature.h"

using namespace mlir;
using namespace mlir::hlslres;

DXILDebugOptions Job::getDebugOptions() const {
  return {options.debug == DebugLevel::None
              ? nullptr
              : &debugSources[unsigned(BindingModel::D3D12)],
          options.debug == DebugLevel::Full, options.container.hashesSources,
          options.container.pdb};
}

FailureOr<SmallVector<int32_t>> Job::readNewRootSignature() {
  const std::string &path = options.container.newRootSignature;
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> file = readFile(path);
  if (!file)
    return fail(toString(file.takeError()));
  llvm::Expected<ContainerParts> parts =
      ContainerParts::parse((*file)->getBuffer());
  if (!parts)
    return fail("cannot read '" + path + "': " + toString(parts.takeError()));
  const std::string *bytes = parts->find(part_names::rootSignature);
  if (!bytes)
    return fail("'" + path + "' holds no root signature");
  SmallVector<int32_t> words(bytes->size() / sizeof(int32_t));
  std::memcpy(words.data(), bytes->data(), words.size_in_bytes());
  if (failed(RootSignature::read(words, UnknownLoc::get(&context), path)))
    return failure();
  return words;
}

static std::string wrapRootSignature(const std::string &part) {
  ContainerParts alone;
  alone.set(part_names::rootSignature, part);
  return alone.encode();
}

LogicalResult Job::addSideOutputs(const ContainerParts &parts) {
  const ContainerOptions &own = options.container;
  auto addFrom = [&](StringRef part, OutputKind kind, StringRef flag,
                     StringRef path, StringRef what,
                     function_ref<std::string(const std::string &)> encode) {
    const std::string *bytes = parts.find(part);
    if (bytes && (build || !path.empty()))
      add(kind, path, encode(*bytes));
    return bytes || build || path.empty()
               ? success()
               : fail(flag + " has nothing to write: the container has no " +
                      what);
  };
  auto same = [](const std::string &bytes) { return bytes; };
  std::string pdb = own.pdb;
  if (StringRef(pdb).ends_with("/") || (build && pdb.empty()))
    pdb += getPDBName(getDebugOptions(), parts);
  return success(
      succeeded(addFrom(part_names::reflection, OutputKind::Reflection, "-Fre",
                        own.reflection, "reflection",
                        [&](auto &) { return parts.encodeReflection(); })) &&
      succeeded(addFrom(part_names::rootSignature, OutputKind::RootSignature,
                        "-Frs", own.rootSignature, "root signature",
                        wrapRootSignature)) &&
      succeeded(addFrom(part_names::hash, OutputKind::Hash, "-Fsh", own.hash,
                        "hash", same)) &&
      succeeded(addFrom(part_names::privateData, OutputKind::PrivateData,
                        "-getprivate", own.privateData, "private data",
                        same)) &&
      succeeded(addFrom(parts.find(part_names::sources)
                            ? part_names::sources
                            : part_names::debugProgram,
                        OutputKind::PDB, "-Fd", pdb, "debug information",
                        [&](auto &) { return parts.encodePDB(); })));
}

LogicalResult Job::addContainer(ContainerParts parts) {
  const ContainerOptions &own = options.container;
  if (failed(addSideOutputs(parts)))
    return failure();
  if (own.extractsRootSignature) {
    const std::string *part = parts.find(part_names::rootSignature);
    return part ? addBinary(wrapRootSignature(*part))
                : fail("-extractrootsignature has nothing to write: the "
                       "container has no root signature");
  }
  if (options.action == Action::Compile) {
    parts.erase(part_names::sources);
    // Debug information that no PDB takes would be lost.
    if (!own.embedsDebug && (build || !own.pdb.empty()))
      parts.erase(part_names::debugProgram);
  }
  for (StringRef name : own.stripped)
    parts.erase(name);
  if (!own.newPrivateData.empty()) {
    auto file = readFile(own.newPrivateData);
    if (!file)
      return fail(toString(file.takeError()));
    parts.set(part_names::privateData, (*file)->getBuffer());
  }
  return addBinary(parts.encode());
}
