// The outputs of one build, under DXC's names for them.

#ifndef HLSLRES_LIB_DXCOMPILER_RESULT_H
#define HLSLRES_LIB_DXCOMPILER_RESULT_H

#include "Blob.h"
#include "HLSLRes-c/Build.h"

#include <map>

namespace mlir::hlslres::dxc {

class Result final : public Object<Result, IResult> {
public:
  /// A failure that no build has had.
  explicit Result(StringRef error);
  /// With `isListing`, the build's listing is what was asked for.
  Result(const HlslresBuild &build, bool isListing);

  void *find(const Guid &wanted) {
    return findAmong<IResult, IOperationResult>(wanted);
  }
  /// Both are empty if there is no such output.
  Ref<Blob> getBlob(Output kind) const;
  std::string getName(Output kind) const;

  Status getStatus(Status *place) override { return give(place, status); }
  Status getResult(IBlob **result) override {
    return give(result, getBlob(primary));
  }
  Status getErrors(IBlobEncoding **errors) override {
    return give(errors, getBlob(Output::Errors));
  }
  Bool hasOutput(Output kind) override { return outputs.count(kind); }
  Status getOutput(Output kind, const Guid &wanted, void **object,
                   IBlobText **name) override;
  uint32_t getNumOutputs() override { return outputs.size(); }
  Output getOutputAt(uint32_t index) override;
  Output getPrimaryOutput() override { return primary; }

private:
  struct Named {
    Ref<Blob> blob;
    std::string name;
  };

  Status status = Status::Failure;
  Output primary = Output::None;
  std::map<Output, Named> outputs;
};

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_RESULT_H
