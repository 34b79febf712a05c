// `const` comes through an alias.
// RUN: hlslres-compile %s -T lib_6_5 -Fo %t -Fc - | FileCheck %s
// RUN: not hlslres-compile %s -T lib_6_5 -Fo %t -DWRITES 2>&1 | FileCheck %s --check-prefix=WRITES

namespace Fixed { using Count = const int; }
typedef Fixed::Count Size;
typedef const float Real;
static Size three = 3;

// CHECK: define float @"\01?last@@YAMY02$$CBM@Z"(
export float last(Real list[three]) {
#ifdef WRITES
  // WRITES: hlsl:[[@LINE+1]]:{{.*}} error: 'list' is const
  list[0] = 1;
#endif
  return list[three - 1];
}
