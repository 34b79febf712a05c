// The translations that start from the llvm and dxil dialects.

#ifndef HLSLRES_TOOLS_HLSLRES_TRANSLATE_DXILTRANSLATIONS_H
#define HLSLRES_TOOLS_HLSLRES_TRANSLATE_DXILTRANSLATIONS_H

namespace mlir::hlslres {

void registerDXILTranslations();

} // namespace mlir::hlslres

#endif // HLSLRES_TOOLS_HLSLRES_TRANSLATE_DXILTRANSLATIONS_H
