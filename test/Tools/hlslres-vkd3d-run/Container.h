// What a container tells the application that loads it.

#ifndef HLSLRES_TEST_TOOLS_VKD3D_RUN_CONTAINER_H
#define HLSLRES_TEST_TOOLS_VKD3D_RUN_CONTAINER_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace runner {

struct Container {
  struct Range {
    /// `t`, `u`, `b` or `s`.
    char registerClass;
    uint32_t space, first, last;

    bool isUnbounded() const { return last == UINT32_MAX; }
  };
  struct Input {
    std::string semantic;
    uint32_t index;
  };

  explicit Container(llvm::StringRef path);

  std::string bytes;
  std::vector<Range> ranges;
  /// The inputs that are no system value, by register.
  std::vector<Input> inputs;
};

} // namespace runner

#endif // HLSLRES_TEST_TOOLS_VKD3D_RUN_CONTAINER_H
