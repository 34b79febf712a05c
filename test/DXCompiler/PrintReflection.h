// Asks Direct3D's reflection for all that it knows.

#ifndef HLSLRES_TEST_DXCOMPILER_PRINTREFLECTION_H
#define HLSLRES_TEST_DXCOMPILER_PRINTREFLECTION_H

#include "DXCompiler/Reflection/Interfaces.h"

#include <iosfwd>

void printShader(mlir::hlslres::dxc::IShader &shader, std::ostream &os);
void printLibrary(mlir::hlslres::dxc::IShaderLibrary &library,
                  std::ostream &os);

#endif // HLSLRES_TEST_DXCOMPILER_PRINTREFLECTION_H
