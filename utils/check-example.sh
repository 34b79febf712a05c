#!/usr/bin/env bash
# Builds examples/downstream against an installed copy, and runs its tests.
set -euo pipefail
[ $# = 1 ] || { echo "usage: $0 BUILD" >&2; exit 2; }
source=$(dirname "$(dirname "$(readlink -f "$0")")")
build=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$build" --prefix "$scratch/prefix" >/dev/null
cp -r "$source/examples/downstream" "$scratch/tally"
cd "$scratch"
cmake -S tally -B build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix" \
  -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
  -DCMAKE_CXX_FLAGS="-Wall -Werror" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
cmake --build build -j "$(nproc)"
if [ -n "${CLANG_TIDY:-}" ]; then
  "$CLANG_TIDY" --quiet --config-file="$source/.clang-tidy" -p build tally/*.cpp
fi

export PATH=$scratch/prefix/bin:/usr/lib/llvm-22/bin:$PATH
drivers=(/usr/share/vulkan/icd.d/lvp_icd*.json)
VK_ICD_FILENAMES=${LAVAPIPE_ICD:-${drivers[0]}} lit -sv tally/test -Dbuild=build
