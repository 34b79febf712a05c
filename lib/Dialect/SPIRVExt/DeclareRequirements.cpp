// Writes a module's needs into its header and its entry points.

#include "Capabilities.h"
#include "HLSLRes/Dialect/SPIRVExt/Ops.h"
#include "mlir/IR/Builders.h"

namespace mlir::hlslres::spirv_ext {

/// The variables that the entry point lists already, then those that it uses.
static llvm::SetVector<StringAttr> findVariables(spirv::EntryPointOp entry,
                                                 SymbolTable &symbols) {
  llvm::SetVector<StringAttr> variables;
  for (auto symbol : entry.getInterface().getAsRange<SymbolRefAttr>())
    variables.insert(symbol.getRootReference());
  llvm::SetVector<StringAttr> functions;
  functions.insert(entry.getFnAttr().getAttr());
  for (size_t i = 0; i < functions.size(); ++i) {
    Operation *function = symbols.lookup(functions[i]);
    if (!function)
      continue;
    function->walk([&](Operation *op) {
      if (auto address = dyn_cast<spirv::AddressOfOp>(op))
        variables.insert(address.getVariableAttr().getAttr());
      else if (auto call = dyn_cast<spirv::FunctionCallOp>(op))
        functions.insert(call.getCalleeAttr().getAttr());
    });
  }
  return variables;
}

// Up to SPIR-V 1.3 an entry point lists only inputs and outputs.
static void updateInterfaces(spirv::ModuleOp module) {
  SymbolTable symbols(module);
  bool listsAll = getVersion(module) >= spirv::Version::V_1_4;
  for (auto entry : module.getOps<spirv::EntryPointOp>()) {
    SmallVector<Attribute> listed;
    for (StringAttr symbol : findVariables(entry, symbols)) {
      auto variable = symbols.lookup<spirv::GlobalVariableOp>(symbol);
      if (variable &&
          (listsAll || variable.storageClass() == spirv::StorageClass::Input ||
           variable.storageClass() == spirv::StorageClass::Output))
        listed.push_back(FlatSymbolRefAttr::get(symbol));
    }
    entry.setInterfaceAttr(ArrayAttr::get(module.getContext(), listed));
  }
}

void declareRequirements(spirv::ModuleOp module,
                         const Requirements &requirements) {
  SmallVector<spirv::Capability> capabilities;
  for (const CapabilityUse &use : requirements.capabilities)
    capabilities.push_back(use.capability);
  SmallVector<spirv::Extension> known;
  SmallVector<StringRef> others;
  for (StringRef name : requirements.extensions) {
    if (std::optional<spirv::Extension> extension =
            spirv::symbolizeExtension(name))
      known.push_back(*extension);
    else
      others.push_back(name);
  }
  Builder builder(module.getContext());
  module.setVceTripleAttr(spirv::VerCapExtAttr::get(
      getVersion(module), capabilities, known, builder.getContext()));
  if (others.empty())
    module->removeDiscardableAttr(extensionsAttrName);
  else
    module->setDiscardableAttr(extensionsAttrName,
                               builder.getStrArrayAttr(others));
  if (requirements.unknownCapabilities.empty())
    module->removeDiscardableAttr(capabilitiesAttrName);
  else
    module->setDiscardableAttr(
        capabilitiesAttrName,
        builder.getDenseI32ArrayAttr(requirements.unknownCapabilities));
  updateInterfaces(module);
}

} // namespace mlir::hlslres::spirv_ext
