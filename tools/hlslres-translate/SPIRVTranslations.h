// The translations that start from the spirv dialect.

#ifndef HLSLRES_TOOLS_HLSLRES_TRANSLATE_SPIRVTRANSLATIONS_H
#define HLSLRES_TOOLS_HLSLRES_TRANSLATE_SPIRVTRANSLATIONS_H

namespace mlir::hlslres {

void registerSPIRVTranslations();

} // namespace mlir::hlslres

#endif // HLSLRES_TOOLS_HLSLRES_TRANSLATE_SPIRVTRANSLATIONS_H
