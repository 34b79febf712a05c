// The decorations of -fspv-reflect, which tell tools what the HLSL said.

#include "SourceDecorations.h"

#include "Conversion/HLSLResToSPIRV/Prepare/BlockNames.h"

namespace mlir::hlslres::spirv_lowering {

static void requireExtensionBefore(Lowering &l, Operation *op, StringRef name) {
  ArrayAttr extension = l.builder.getStrArrayAttr(name);
  if (!l.state.declared.try_emplace(extension).second)
    return;
  OpBuilder::InsertionGuard guard(l.builder);
  l.builder.setInsertionPoint(op);
  spirv_ext::RequireOp::create(l.builder, l.location, ArrayRef<int32_t>(),
                               extension);
}

static void addSourceDecoration(Lowering &l, spirv::GlobalVariableOp variable,
                                spirv::Decoration decoration, Attribute value) {
  SmallVector<Attribute> listed;
  if (auto old =
          variable->getAttrOfType<ArrayAttr>(spirv_ext::decorationsAttrName))
    llvm::append_range(listed, old);
  listed.push_back(l.builder.getArrayAttr(
      {l.builder.getI32IntegerAttr(int32_t(decoration)), value}));
  variable->setDiscardableAttr(spirv_ext::decorationsAttrName,
                               l.builder.getArrayAttr(listed));

  // This extension brings the instructions that write these decorations.
  if (l.state.version < spirv::Version::V_1_4)
    requireExtensionBefore(l, variable, "SPV_GOOGLE_hlsl_functionality1");
  if (decoration == spirv::Decoration::UserTypeGOOGLE)
    requireExtensionBefore(l, variable, "SPV_GOOGLE_user_type");
}

void decorateWithSemantic(Lowering &l, spirv::GlobalVariableOp variable,
                          StringRef semantic) {
  if (l.state.options.reflect && !semantic.empty())
    addSourceDecoration(l, variable, spirv::Decoration::UserSemantic,
                        l.builder.getStringAttr(semantic));
}

void decorateWithSource(Lowering &l, spirv::GlobalVariableOp variable,
                        ResourceOp resource, StringAttr counter) {
  if (!l.state.options.reflect)
    return;
  if (std::string type = getUserType(resource); !type.empty())
    addSourceDecoration(l, variable, spirv::Decoration::UserTypeGOOGLE,
                        l.builder.getStringAttr(type));
  if (counter)
    addSourceDecoration(l, variable, spirv::Decoration::CounterBuffer,
                        FlatSymbolRefAttr::get(counter));
}

} // namespace mlir::hlslres::spirv_lowering
