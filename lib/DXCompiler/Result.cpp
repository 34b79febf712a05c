// The outputs of one build, under DXC's names for them.

#include "Result.h"

namespace mlir::hlslres::dxc {

Result::Result(StringRef error) {
  outputs[Output::Errors].blob =
      Blob::fromText("error: " + error.str() + "\n", UTF8Page);
}

Result::Result(const HlslresBuild &build, bool isListing)
    : status(hlslresBuildSucceeded(&build) ? Status::Ok : Status::Failure) {
  outputs[Output::Errors].blob =
      Blob::fromText(hlslresBuildGetMessages(&build), UTF8Page);
  auto add = [&](Output kind, HlslresOutput ours, bool isText) {
    size_t size = 0;
    const void *data = hlslresBuildGetOutput(&build, ours, &size);
    if (!data)
      return;
    StringRef bytes(static_cast<const char *>(data), size);
    outputs[kind] = {isText ? Blob::fromText(bytes, UTF8Page)
                            : Blob::copy(bytes),
                     hlslresBuildGetOutputName(&build, ours)};
    if (primary == Output::None)
      primary = kind;
  };
  if (isListing) {
    add(Output::Disassembly, HlslresOutputListing, /*isText=*/true);
    return;
  }
  add(Output::Object, HlslresOutputBinary, /*isText=*/false);
  add(Output::HLSL, HlslresOutputPreprocessed, /*isText=*/true);
  // The list of -M is the result, but that of -H stands beside one.
  add(primary == Output::None ? Output::Text : Output::Remarks,
      HlslresOutputReport, /*isText=*/true);
  add(Output::Disassembly, HlslresOutputListing, /*isText=*/true);
  add(Output::PDB, HlslresOutputPDB, /*isText=*/false);
  add(Output::Hash, HlslresOutputHash, /*isText=*/false);
  add(Output::Reflection, HlslresOutputReflection, /*isText=*/false);
  add(Output::RootSignature, HlslresOutputRootSignature, /*isText=*/false);
}

Ref<Blob> Result::getBlob(Output kind) const {
  auto found = outputs.find(kind);
  return Ref<Blob>::share(found == outputs.end() ? nullptr
                                                 : found->second.blob.get());
}

std::string Result::getName(Output kind) const {
  auto found = outputs.find(kind);
  return found == outputs.end() ? "" : found->second.name;
}

Status Result::getOutput(Output kind, const Guid &wanted, void **object,
                         IBlobText **name) {
  give(object, nullptr);
  give(name, nullptr);
  Ref<Blob> blob = getBlob(kind);
  if (!blob || !object)
    return Status::InvalidArgument;
  Status found = blob->queryInterface(wanted, object);
  if (std::string own = getName(kind); !isFailure(found) && !own.empty())
    give(name, Blob::fromText(own, WidePage));
  return found;
}

Output Result::getOutputAt(uint32_t index) {
  return index < outputs.size() ? std::next(outputs.begin(), index)->first
                                : Output::None;
}

} // namespace mlir::hlslres::dxc
