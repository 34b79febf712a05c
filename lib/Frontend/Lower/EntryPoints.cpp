// Wraps an entry point: reads its inputs, and writes its outputs at the end.

#include "Lowering.h"

#include "HLSLRes/Analysis/RootSignature.h"

namespace mlir::hlslres::frontend {

void Lowering::addRootSignature(const Function &root, EntryPointOp entry) {
  const SourceAttribute *written = root.findAttribute("rootsignature");
  if (!written && !source.rootSignature)
    return;
  llvm::Expected<SmallVector<int32_t>> words = parseRootSignature(
      source.rootSignature ? *source.rootSignature : written->text);
  if (words)
    return entry.setRootSignature(ArrayRef(*words));
  std::string fault = toString(words.takeError());
  if (!options.forVulkan)
    error(written ? written->at : root.at, "in the root signature, " + fault);
}

void Lowering::lowerEntryPoint(const Function &root, Stage stage) {
  if (!llvm::is_contained({Stage::Compute, Stage::Vertex, Stage::Pixel}, stage))
    return error(root.at, stringifyEnum(stage) + " shaders are not supported");
  if (const SourceAttribute *helpers =
          root.findAttribute("waveopsincludehelperlanes"))
    return error(helpers->at, "'WaveOpsIncludeHelperLanes' is not supported");
  refuseVulkanAttributes(root);
  startFunction(root, {}, {});
  SmallVector<Place, 0> passed;
  for (const Variable *parameter : root.parameters) {
    passed.push_back(makeVariable(parameter->type));
    passed.back().isPrecise = parameter->has(Specifiers::Precise);
  }
  ArrayAttr inputs = loadInputs(root, stage, passed);
  initializeStatics(root, /*isEntryPoint=*/true);
  for (auto [parameter, place] : llvm::zip_equal(root.parameters, passed))
    places[parameter] = place;
  Place result = expand(root);
  ArrayAttr outputs = storeOutputs(root, stage, result, passed);
  finishFunction({});

  OpBuilder builder = getDeclarationBuilder();
  auto entry = EntryPointOp::create(builder, function.getLoc(), stage,
                                    function.getSymName());
  auto getNumbers = [&](StringRef name) {
    const SourceAttribute *written = root.findAttribute(name);
    return written ? SmallVector<int32_t>(written->numbers)
                   : SmallVector<int32_t>();
  };
  if (stage == Stage::Compute)
    entry.setThreads(ArrayRef(getNumbers("numthreads")));
  if (SmallVector<int32_t> sizes = getNumbers("wavesize");
      !sizes.empty() && !options.forVulkan) {
    sizes.resize(sizes.size() == 1 ? 1 : 3);
    entry.setWaveSize(ArrayRef(sizes));
  }
  if (!inputs.empty())
    entry.setInputsAttr(inputs);
  if (!outputs.empty())
    entry.setOutputsAttr(outputs);
  entry.setEarlyDepthStencil(stage == Stage::Pixel &&
                             root.findAttribute("earlydepthstencil"));
  for (const SourceAttribute &attribute : root.attributes) {
    StringRef name = attribute.name;
    if (name.consume_front("vk::") && options.forVulkan &&
        stage == Stage::Pixel)
      entry.addModes(symbolizeStageModes(name).value_or(StageModes::None));
  }
  addRootSignature(root, entry);
}

} // namespace mlir::hlslres::frontend
