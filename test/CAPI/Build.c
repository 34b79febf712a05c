/* Builds a source with the arguments that it is given, and includes from
 * memory. Prints what the build has. */

#include "HLSLRes-c/Build.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static int include(const char *path, const void **data, size_t *size,
                   void *caller) {
  static const char text[] = "\xEF\xBB\xBFRWBuffer<uint> Out;\r\n";
  printf("asked for %s on %s thread\n", path,
         pthread_equal(*(pthread_t *)caller, pthread_self()) ? "the caller's"
                                                             : "another");
  *data = text;
  *size = strlen(text);
  return strcmp(path, "memory/out.hlsli") == 0;
}

int main(int argc, char **argv) {
  static const char source[] =
      "#include \"out.hlsli\"\n"
      "[numthreads(1, 1, 1)] void main() { Out[0] = VALUE; }\n";
  pthread_t self = pthread_self();
  HlslresBuild *build =
      hlslresBuild(source, strlen(source), (const char *const *)argv + 1,
                   argc - 1, include, NULL, &self);
  printf("%s%s\n", hlslresBuildGetMessages(build),
         hlslresBuildSucceeded(build) ? "succeeded" : "failed");
  for (int kind = 0; kind <= HlslresOutputPrivateData; ++kind) {
    size_t size = 0;
    const char *data = hlslresBuildGetOutput(build, (HlslresOutput)kind, &size);
    if (data)
      printf("output %d '%s': %zu bytes, starting %02x%02x\n", kind,
             hlslresBuildGetOutputName(build, (HlslresOutput)kind), size,
             (unsigned char)data[0], (unsigned char)data[1]);
  }
  for (size_t index = 0; hlslresBuildGetInclude(build, index); ++index)
    printf("included %s\n", hlslresBuildGetInclude(build, index));
  hlslresBuildDestroy(build);
  return 0;
}
