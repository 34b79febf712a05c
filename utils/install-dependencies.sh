#!/usr/bin/env bash
# Installs what is missing on Debian 12.
# Usage: install-dependencies.sh [build] [test] [lint] [sanitize] [mingw] [wine]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

packages=()
for group in "$@"; do
  case $group in
  build) packages+=(clang-22 lld-22 llvm-22 llvm-22-dev libclang-22-dev libmlir-22-dev mlir-22-tools
    g++ cmake ninja-build ccache zlib1g-dev libmimalloc-dev libvulkan-dev python3 spirv-tools spirv-headers) ;;
  test) packages+=(llvm-22-tools mesa-vulkan-drivers python3-numpy python3-wheel python3-pip
    vulkan-validationlayers spirv-cross python3-yaml dpkg-dev file git make) ;;
  lint) packages+=(clang-format-22 clang-tidy-22 flake8 mypy python3-numpy) ;;
  sanitize) packages+=(libclang-rt-22-dev) ;;
  mingw) packages+=(g++-mingw-w64-x86-64-posix) ;;
  wine) packages+=(wine64) ;;
  *) echo "unknown group '$group'" >&2; exit 2 ;;
  esac
done

missing=()
for package in "${packages[@]}"; do
  [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
    missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" apt-get install -q -y --no-install-recommends "${missing[@]}"
fi

# The tests also read clang 23's IR, and Debian's spirv-val and lavapipe are old.
[[ " $* " == *" test "* ]] || exit 0
tools=${HLSLRES_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/hlslres/tools}
if [ ! -x "$tools/bin/clang-23" ] && conda=$(command -v micromamba || command -v conda); then
  "$conda" create -q -y -p "$tools" --override-channels -c conda-forge \
    clang-23 spirv-tools mesa-lavapipe ||
    echo "warning: clang 23 could not be installed; its tests will not run" >&2
fi
if [ -x "$tools/bin/clang-23" ]; then
  mkdir -p "$root/build/bin"
  ln -sfn "$tools" "$root/build/conda"
  ln -sf "$tools/bin/clang-23" "$root/build/bin/clang-23"
fi
