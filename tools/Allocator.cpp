// Sets up mimalloc. It keeps the operations of a function close together, which
// glibc's allocator does not, so that large shaders take a third less time.

#include <mimalloc.h>

/// Faulting in small pages takes a fifth of a small shader's time. This runs
/// before LLVM's static objects allocate, unless LLVM is a shared library. Then
/// the first part of the heap keeps its small pages.
[[gnu::constructor(101)]] static void useLargePages() {
  mi_option_set_default(mi_option_large_os_pages, 1);
}
