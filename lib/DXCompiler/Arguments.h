// A command line that is built up word by word.

#ifndef HLSLRES_LIB_DXCOMPILER_ARGUMENTS_H
#define HLSLRES_LIB_DXCOMPILER_ARGUMENTS_H

#include "Interfaces.h"

#include <deque>
#include <string>
#include <vector>

namespace mlir::hlslres::dxc {

class Arguments final : public Object<Arguments, IArguments> {
public:
  /// Any of the first three may be null. The result is null if the lists are
  /// not as long as their counts say.
  static Ref<Arguments> build(Wide name, Wide entry, Wide profile,
                              Wide *arguments, uint32_t numArguments,
                              const Define *defines, uint32_t numDefines);

  void append(std::wstring word);

  Wide *getArguments() override { return pointers.data(); }
  uint32_t getCount() override { return pointers.size(); }
  Status add(Wide *arguments, uint32_t count) override;
  Status addUTF8(const char **arguments, uint32_t count) override;
  Status addDefines(const Define *defines, uint32_t count) override;

private:
  std::deque<std::wstring> words;
  std::vector<Wide> pointers;
};

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_ARGUMENTS_H
