/* Compiles on many threads at once, from the library's first call on. Each must
 * get the bytes of a lone call, and only its own diagnostics. */

#include "HLSLRes-c/Compile.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { ThreadCount = 16, RoundCount = 4 };

typedef struct {
  pthread_t thread;
  int number;
  char name[32];
  int ownErrors;
  int otherDiagnostics;
  HlslresBinary *binaries[RoundCount];
} Worker;

static void count(HlslresSeverity severity, const char *file, uint32_t line,
                  uint32_t column, const char *message, void *userData) {
  Worker *worker = userData;
  if (severity == HlslresSeverityError && strcmp(file, worker->name) == 0 &&
      pthread_equal(pthread_self(), worker->thread))
    ++worker->ownErrors;
  else
    ++worker->otherDiagnostics;
}

/* A quarter of the workers start from HLSL, and half write SPIR-V. */
static int usesHLSL(const Worker *worker) { return worker->number % 8 < 2; }

static HlslresBinary *compile(Worker *worker, const char *ending) {
  char source[256];
  int size =
      snprintf(source, sizeof(source),
               usesHLSL(worker)
                   ? "RWBuffer<uint> Out;\n"
                     "[numthreads(%d, 1, 1)] void main() { Out[0] = 1; }\n%s"
                   : "hlslres.entry_point compute @main threads [%d, 1, 1]\n"
                     "func.func @main() { return }\n%s",
               worker->number + 1, ending);
  const char *flags[] = {"-T", "cs_6_5", "-spirv"};
  return hlslresCompile(worker->name, source, size, flags,
                        2 + worker->number % 2, count, worker);
}

static void *work(void *argument) {
  Worker *worker = argument;
  worker->thread = pthread_self();
  for (int round = 0; round < RoundCount; ++round)
    worker->binaries[round] = compile(worker, "");
  hlslresBinaryDestroy(compile(worker, "}"));
  return NULL;
}

static int areEqual(const HlslresBinary *a, const HlslresBinary *b) {
  return a && b && hlslresBinaryGetSize(a) == hlslresBinaryGetSize(b) &&
         memcmp(hlslresBinaryGetData(a), hlslresBinaryGetData(b),
                hlslresBinaryGetSize(a)) == 0;
}

int main(void) {
  static Worker workers[ThreadCount];
  pthread_t threads[ThreadCount];
  for (int i = 0; i < ThreadCount; ++i) {
    workers[i].number = i;
    snprintf(workers[i].name, sizeof(workers[i].name), "worker%d.%s", i,
             usesHLSL(&workers[i]) ? "hlsl" : "mlir");
    if (pthread_create(&threads[i], NULL, work, &workers[i]))
      return 1;
  }
  for (int i = 0; i < ThreadCount; ++i)
    pthread_join(threads[i], NULL);

  int equal = 0, told = 0, stray = 0;
  for (int i = 0; i < ThreadCount; ++i) {
    HlslresBinary *alone = compile(&workers[i], "");
    for (int round = 0; round < RoundCount; ++round) {
      equal += areEqual(alone, workers[i].binaries[round]);
      hlslresBinaryDestroy(workers[i].binaries[round]);
    }
    hlslresBinaryDestroy(alone);
    told += workers[i].ownErrors == 1;
    stray += workers[i].otherDiagnostics;
  }
  printf("%d equal binaries, %d workers told of their error, %d stray\n", equal,
         told, stray);
  return 0;
}
