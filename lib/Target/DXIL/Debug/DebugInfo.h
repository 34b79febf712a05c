// Gives a program the metadata that debuggers read.

#ifndef HLSLRES_LIB_TARGET_DXIL_DEBUG_DEBUGINFO_H
#define HLSLRES_LIB_TARGET_DXIL_DEBUG_DEBUGINFO_H

#include "HLSLRes/Target/Debug/Sources.h"
#include "Target/DXIL/Bitcode/Program.h"
#include "Target/DXIL/Container/Parts.h"

namespace mlir::hlslres::dxil {

/// Adds the lines and inlined calls of the instructions, and the sources.
void addDebugInfo(const Shader &shader, const DebugSources &sources,
                  typed::Program &program);

/// SRCI: the sources and the arguments without a program.
Bytes encodeSources(const DebugSources &sources);

/// ILDN: the name of the PDB.
Bytes encodeDebugName(StringRef name);

} // namespace mlir::hlslres::dxil

#endif // HLSLRES_LIB_TARGET_DXIL_DEBUG_DEBUGINFO_H
