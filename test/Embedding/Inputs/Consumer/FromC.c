/* Compiles a shader through the C API. */

#include <HLSLRes-c/Compile.h>
#include <stdio.h>
#include <string.h>

static void print(HlslresSeverity severity, const char *file, uint32_t line,
                  uint32_t column, const char *message, void *userData) {
  fprintf(stderr, "%s:%u:%u: %s\n", file, line, column, message);
}

int main(void) {
  const char *source = "RWBuffer<float> Out;\n"
                       "[numthreads(1, 1, 1)] void main() { Out[0] = 1; }";
  const char *flags[] = {"-T", "cs_6_5", "-spirv"};
  HlslresBinary *binary = hlslresCompile("fill.hlsl", source, strlen(source),
                                         flags, 3, print, NULL);
  if (!binary)
    return 1;
  printf("%zu bytes of SPIR-V\n", hlslresBinaryGetSize(binary));
  hlslresBinaryDestroy(binary);
  return 0;
}
