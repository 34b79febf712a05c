// What a job can do without a module: preprocess, list dependencies, compile a
// root signature, and take a binary apart.

#include "Depfile.h"
#include "HLSLRes/Analysis/RootSignature.h"
#include "Job.h"

using namespace mlir;
using namespace mlir::hlslres;

LogicalResult Job::preprocess(llvm::MemoryBufferRef input) {
  FailureOr<std::string> text =
      preprocessHLSL(input, &context,
                     getFrontEndOptions(options.spirv ? BindingModel::Vulkan
                                                      : BindingModel::D3D12),
                     &dependencies);
  if (failed(text))
    return failure();
  if (options.action == Action::Preprocess) {
    if (!build && !(options.output.empty() && options.header.empty()))
      emitWarning(UnknownLoc::get(&context),
                  "-P only preprocesses, so no binary is written");
    add(OutputKind::Preprocessed, options.getPreprocessedFile(),
        std::move(*text));
    return success();
  }
  if (!options.depfile.empty())
    return success();
  llvm::Expected<std::string> rule =
      printDepfile(getDepfileTarget(options), getInputs());
  if (!rule)
    return fail(toString(rule.takeError()));
  add(OutputKind::Report, "-", std::move(*rule));
  return success();
}

static void setRootSignature(ContainerParts &parts, ArrayRef<int32_t> words) {
  parts.set(part_names::rootSignature,
            {reinterpret_cast<const char *>(words.data()),
             words.size() * sizeof(int32_t)});
}

LogicalResult Job::compileRootSignature(llvm::MemoryBufferRef input) {
  FailureOr<SmallVector<int32_t>> words = importRootSignature(
      input, &context, getFrontEndOptions(BindingModel::D3D12), &dependencies);
  if (failed(words))
    return failure();
  ContainerParts parts;
  setRootSignature(parts, *words);
  if (StringRef listing = getListingFile(); !listing.empty()) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    RootSignature::read(*words, UnknownLoc::get(&context), "")->print(stream);
    add(OutputKind::Listing, listing, text + "\n");
  }
  return addContainer(std::move(parts));
}

LogicalResult Job::dumpBinary(StringRef binary) {
  PDBContents pdb;
  if (isPDB(binary)) {
    if (llvm::Error error = readPDB(binary).moveInto(pdb))
      return fail("cannot read the binary: " + toString(std::move(error)));
    binary = pdb.container;
  }
  if (StringRef listing = getListingFile();
      !listing.empty() && failed(addDisassembly(binary, listing)))
    return failure();
  if (binary.starts_with(spirvMagic)) {
    options.spirv = true;
    if (llvm::Error error = completeOptions(options))
      return fail(toString(std::move(error)));
    return addBinary(binary.str());
  }
  llvm::Expected<ContainerParts> parts = ContainerParts::parse(binary);
  if (!parts)
    return fail("cannot read the binary: " + toString(parts.takeError()));
  if (!options.container.newRootSignature.empty()) {
    FailureOr<SmallVector<int32_t>> words = readNewRootSignature();
    if (failed(words))
      return failure();
    setRootSignature(*parts, *words);
  }
  return addContainer(std::move(*parts));
}

LogicalResult Job::runWithoutModule() {
  if (options.describesShaders())
    return fail("only a shader that is compiled can be described by -Fre, -Frs "
                "or --describe");
  std::unique_ptr<llvm::MemoryBuffer> input = readInput();
  if (!input)
    return failure();
  if (options.action == Action::DumpBinary)
    return dumpBinary(input->getBuffer());
  if (options.action == Action::CompileRootSignature)
    return compileRootSignature(*input);
  return preprocess(*input);
}
