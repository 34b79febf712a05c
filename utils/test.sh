#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

utils/install-dependencies.sh build test
cmake -S . -B build -G Ninja -DHLSLRES_INCLUDE_TESTS=ON "$@"
cmake --build build -j "$(nproc)"
source utils/newer-tools.sh
cmake --build build --target check-hlslres
