// Memory for the nodes of both trees, which all end together.

#ifndef HLSLRES_LIB_FRONTEND_AST_ARENA_H
#define HLSLRES_LIB_FRONTEND_AST_ARENA_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Allocator.h"

namespace mlir::hlslres::frontend {

class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  ~Arena() {
    for (auto [object, destroy] : owners)
      destroy(object);
  }

  template <typename T, typename... Arguments>
  T *make(Arguments &&...arguments) {
    T *object =
        new (memory.Allocate<T>()) T{std::forward<Arguments>(arguments)...};
    if constexpr (!std::is_trivially_destructible_v<T>)
      owners.emplace_back(object,
                          [](void *own) { static_cast<T *>(own)->~T(); });
    return object;
  }

  template <typename Range,
            typename T = std::remove_const_t<typename Range::value_type>>
  MutableArrayRef<T> copy(const Range &items) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (items.empty())
      return {};
    T *first = memory.Allocate<T>(items.size());
    llvm::uninitialized_copy(items, first);
    return {first, items.size()};
  }

private:
  llvm::BumpPtrAllocator memory;
  std::vector<std::pair<void *, void (*)(void *)>> owners;
};

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_AST_ARENA_H
