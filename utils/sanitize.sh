#!/usr/bin/env bash
# Usage: sanitize.sh address|fuzz|thread
# Builds with assertions and a sanitizer in build-NAME, and runs the tests.
# `address` has UBSan too, and `fuzz` adds the counters that guide libFuzzer.
# `thread` runs only what has threads.
set -euo pipefail
cd "$(dirname "$0")/.."
case ${1:-} in
address) sanitizers=address,undefined targets=all tests=. ;;
fuzz) sanitizers=address,undefined,fuzzer-no-link targets=all tests=. ;;
thread) sanitizers=thread targets="hlslres-compile hlslres-capi-threads hlslres-dxc-client"
  tests='CAPI/threads|DXCompiler/engine|Driver/(batch|link|binding-lock-parallel)' ;;
*) echo "usage: $0 address|fuzz|thread" >&2; exit 2 ;;
esac

utils/install-dependencies.sh build test sanitize
source utils/newer-tools.sh
cmake -S . -B "build-$1" -G Ninja -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-g1 \
  -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DHLSLRES_SANITIZE=$sanitizers
cmake --build "build-$1" -j "$(nproc)" --target $targets
# The driver is not what is tested here, so lavapipe need not optimise.
GALLIVM_PERF=nopt /usr/lib/llvm-22/bin/lit -sv "build-$1/test" --filter "$tests"
if [ "$1" = thread ]; then
  # Python is not built with the sanitizer, so it must load the runtime first.
  python=$(python3 -c 'import sys; print(sys.executable)')
  LD_PRELOAD=$(clang-22 -print-file-name="libclang_rt.tsan-$(uname -m).so") \
    "$python" -B utils/repeat-compilations.py build-thread --count 20 --threads 4 --megabytes 1000
fi
