/* hlslres-capi-compile NAME FLAG... compiles standard input to standard output,
 * and prints each diagnostic's fields. */

#include "HLSLRes-c/Compile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print(HlslresSeverity severity, const char *file, uint32_t line,
                  uint32_t column, const char *message, void *stream) {
  fprintf(stream, "severity %d in '%s' at %u:%u: %s\n", (int)severity, file,
          (unsigned)line, (unsigned)column, message);
}

static int refusesNulls(void) {
  const char *missing = NULL;
  return !hlslresCompile(NULL, "", 0, NULL, 0, NULL, NULL) &&
         !hlslresCompile("a.mlir", NULL, 1, NULL, 0, NULL, NULL) &&
         !hlslresCompile("a.mlir", "", 0, NULL, 1, NULL, NULL) &&
         !hlslresCompile("a.mlir", "", 0, &missing, 1, NULL, NULL);
}

int main(int argc, char **argv) {
  if (argc < 2 || hlslresGetApiVersion() != HLSLRES_API_VERSION ||
      !refusesNulls())
    abort();
  /* What follows the source is no terminator. */
  static char source[1 << 16];
  memset(source, '?', sizeof(source));
  size_t size = fread(source, 1, sizeof(source), stdin);
  HlslresBinary *binary =
      hlslresCompile(argv[1], source, size, (const char *const *)argv + 2,
                     argc - 2, print, stderr);
  int failed = binary == NULL;
  if (!failed)
    fwrite(hlslresBinaryGetData(binary), 1, hlslresBinaryGetSize(binary),
           stdout);
  hlslresBinaryDestroy(binary);
  return failed;
}
