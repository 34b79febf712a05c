// The translation from HLSL.

#ifndef HLSLRES_TOOLS_HLSLRES_TRANSLATE_HLSLTRANSLATION_H
#define HLSLRES_TOOLS_HLSLRES_TRANSLATE_HLSLTRANSLATION_H

#include <string>

namespace mlir::hlslres {

/// `entryPoint` is read once the command line has been parsed.
void registerHLSLTranslation(const std::string &entryPoint);

} // namespace mlir::hlslres

#endif // HLSLRES_TOOLS_HLSLRES_TRANSLATE_HLSLTRANSLATION_H
