#!/usr/bin/env bash
# Installs what is missing, builds, and compiles an example for both targets.
set -euo pipefail
cd "$(dirname "$0")/.."

utils/install-dependencies.sh build
cmake -S . -B build -G Ninja
cmake --build build -j "$(nproc)" --target hlslres-compile hlslres-opt hlslres-translate

export PATH=$PWD/build/bin:$PATH
set -x
hlslres-compile examples/shaders/particles.hlsl -T cs_6_7 \
  -Fo build/particles.dxil -Fspv build/particles.spv --describe
