// Runs shaders on Vulkan or on the CPU; see docs/running.md.

#include "Runtime/Tool/Tool.h"

#include <cstdlib>

int main(int argc, char **argv) {
  // Exit handlers would race with a driver's threads.
  std::_Exit(runner::runTool(argc, argv));
}
