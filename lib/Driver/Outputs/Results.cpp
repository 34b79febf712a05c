// Turns a lowered module into the outputs that the flags ask for.

#include "Driver/Job.h"
#include "Header.h"

using namespace mlir;
using namespace mlir::hlslres;

void Job::add(OutputKind kind, StringRef path, std::string bytes) {
  if (build) {
    Build::Output &output = build->outputs[kind];
    output.name = path == "-" ? "" : path;
    output.bytes += bytes;
  } else if (!path.empty()) {
    outputs.push_back({path.str(), std::move(bytes)});
  }
}

bool Job::showsListing() const {
  return !build && !options.describe && options.container.pdb.empty() &&
         llvm::all_of(options.getOutputFiles(),
                      [](const std::string &path) { return path.empty(); });
}

StringRef Job::getListingFile() const {
  // As DXC does, show the result if no file takes anything.
  return showsListing() ? "-" : StringRef(options.listing);
}

LogicalResult Job::addBinary(std::string bytes) {
  if (!options.header.empty()) {
    StringRef entry = options.pipeline.entryPoint.name;
    llvm::Expected<std::string> text =
        printHeader(bytes, options.headerVariable.empty()
                               ? "g_" + (entry.empty() ? "main" : entry.str())
                               : options.headerVariable);
    if (!text)
      return fail(toString(text.takeError()));
    add(OutputKind::Header, options.header, std::move(*text));
  }
  add(OutputKind::Binary, options.output, std::move(bytes));
  return success();
}

FailureOr<std::string> Job::serialize(Unit &unit) {
  SerializeOptions own = options.serialize;
  if (!options.choosesSPIRVDebug && options.debug != DebugLevel::None) {
    own.hasSourceText = own.hasArguments = true;
    own.sourceLines = options.debug == DebugLevel::Full;
  }
  own.sources = &debugSources[unsigned(BindingModel::Vulkan)];
  if (llvm::is_contained(options.container.stripped, part_names::debugProgram))
    own = {};
  own.maxId = options.serialize.maxId;
  SmallVector<uint32_t, 0> words;
  if (failed(serializeSPIRV(*unit.module, words, own)))
    return failure();
  return std::string(reinterpret_cast<const char *>(words.data()),
                     words.size_in_bytes());
}

LogicalResult Job::addText(Unit &unit, OutputKind kind, StringRef path) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  LogicalResult result = success();
  if (options.emit == Emit::LLVM)
    result = printDXILAsLLVMIR(*unit.module, stream);
  else if (options.emit == Emit::Binary && unit.model == BindingModel::D3D12)
    result = printDXIL(*unit.module, stream);
  else
    unit.module->print(stream, OpPrintingFlags().enableDebugInfo(
                                   options.debug == DebugLevel::Full));
  add(kind, path, std::move(text));
  return result;
}

LogicalResult Job::addResults(Unit &unit, bool isFirst) {
  StringRef listing = getListingFile();
  if (isFirst && options.emit != Emit::Binary) {
    if ((build || !options.output.empty()) &&
        failed(addText(unit, OutputKind::Binary, options.output)))
      return failure();
  } else if (unit.model == BindingModel::Vulkan) {
    FailureOr<std::string> binary = serialize(unit);
    if (failed(binary))
      return failure();
    if (!isFirst) {
      add(OutputKind::SPIRV, options.extraSPIRV, std::move(*binary));
      return success();
    }
    if (failed(addBinary(*binary)))
      return failure();
    if (options.actsAsDXC && !listing.empty())
      return addDisassembly(*binary, listing);
  } else if (!showsListing()) {
    FailureOr<ContainerParts> parts =
        makeDXILContainer(*unit.module, getDebugOptions());
    if (failed(parts) || failed(addContainer(std::move(*parts))))
      return failure();
  }
  return listing.empty() ? success()
                         : addText(unit, OutputKind::Listing, listing);
}
