// All of hlslres-run.

#ifndef HLSLRES_LIB_RUNTIME_TOOL_TOOL_H
#define HLSLRES_LIB_RUNTIME_TOOL_TOOL_H

namespace runner {

/// Returns the exit status, or ends the process after an error.
int runTool(int argc, char **argv);

} // namespace runner

#endif // HLSLRES_LIB_RUNTIME_TOOL_TOOL_H
