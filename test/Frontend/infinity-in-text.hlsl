// `1.#INF` keeps its spelling in a string, and in the line that a message quotes.
// RUN: hlslres-compile %s -T cs_6_0 -spirv --emit=hlslres -o - | FileCheck %s
// RUN: not hlslres-compile %s -T cs_6_0 -spirv -DWRONG 2>&1 | FileCheck %s --check-prefix=QUOTE

[numthreads(1, 1, 1)] void main() {
  // CHECK: "1.#INF is %f"
  printf("1.#INF is %f", 1.#INF);
#ifdef WRONG
  // QUOTE: | float x = 1.#INF + unknown;
  float x = 1.#INF + unknown;
#endif
}
