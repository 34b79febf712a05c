#!/usr/bin/env bash
# Tries each way of installing HLSLRes, away from the checkout and the build tree.
#
#   check-install.sh BUILD             cmake --install, the wheel, then the Debian package
#   check-install.sh --fetch [-D...]   FetchContent of the last commit, which is a whole build
set -euo pipefail
[ $# = 1 ] || [ "${1:-}" = --fetch ] || { echo "usage: $0 BUILD | --fetch [-D...]" >&2; exit 2; }
source=$(dirname "$(dirname "$(readlink -f "$0")")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$source/test/Embedding/Inputs/Consumer" "$scratch/consumer"
cp -r "$source/examples" "$scratch/examples"
# Debian's, which has numpy.
python=/usr/bin/python3

fail() {
  echo "$0: $*" >&2
  exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
  "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2; fail "failed: $*"; }
}

check_binaries() {
  [ "$(head -c 4 "$1.dxil")" = DXBC ] || fail "$1.dxil is no container"
  "${SPIRV_VAL:-spirv-val}" "$1.spv"
  [ -z "${DXV:-}" ] || quietly "$DXV" "$1.dxil"
}

# Builds and runs the consumer; the arguments are for CMake.
check_consumer() {
  local build=$scratch/consumer-build
  quietly cmake -S "$scratch/consumer" -B "$build" -G Ninja "$@"
  quietly cmake --build "$build" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target shaders from-c with-static-mlir with-shared-mlir
  check_binaries "$build/shaders/fill"
  "$build/from-c"
  "$build/with-static-mlir"
  "$build/with-shared-mlir"
  [[ $(ldd "$build/with-shared-mlir") == *libMLIR.so* ]] || fail "HLSLRES_SHARED_MLIR did nothing"
  [[ $(ldd "$build/with-static-mlir") != *libMLIR.so* ]] || fail "MLIR is not linked statically"
}

# Nothing below the prefix may lean on the checkout or the build tree.
check_tools() {
  local prefix=$1 shader=$scratch/consumer/shaders/fill.hlsl
  if grep -rIlF -e "$source/" -e "$build/" "$prefix"; then
    fail "these files name the checkout or the build tree"
  fi
  for program in "$prefix"/bin/hlslres-{compile,lsp-server,opt,reduce,run,translate} $(find "$prefix" -name '*.so'); do
    readelf -d "$program" >"$scratch/dynamic"
    if grep -F "$build" "$scratch/dynamic"; then
      fail "$program searches the build tree"
    fi
  done
  for tool in "$prefix"/bin/*; do
    quietly "$tool" --help
  done
  # Compiling needs no other program.
  PATH=/nonexistent "$prefix/bin/hlslres-compile" "$shader" -T cs_6_5 -Fo "$scratch/out.dxil"
  "$prefix/bin/hlslres-compile" "$shader" -T cs_6_5 -spirv -Fo "$scratch/out.spv"
  check_binaries "$scratch/out"
  "$prefix/bin/hlslres-dxc" "$shader" -T cs_6_5 -Fre "$scratch/out.reflection"
  [ "$(head -c 4 "$scratch/out.reflection")" = STAT ] || fail "hlslres-dxc does not have DXC's defaults"
  [ "$(find "$prefix" -name libdxcompiler.so -printf '%P')" = lib/hlslres/dxc/libdxcompiler.so ] ||
    fail "libdxcompiler.so is not in its own folder alone"
  [ -f "$prefix/share/hlslres/hlsl.h" ] || fail "the header for clang is not installed"

  "$python" "$scratch/examples/network/compare.py" "$prefix"
  PYTHONPATH=$prefix/lib/python3/dist-packages quietly "$python" "$scratch/examples/python/squares.py"
  for back_end in vulkan cpu; do
    quietly "$prefix/bin/hlslres-run" "$scratch/examples/shaders/prefix-sums.hlsl" --on=$back_end
  done
}

check_prefix() {
  quietly cmake --install "$build" --prefix "$scratch/installed"
  mv "$scratch/installed" "$scratch/moved"
  check_tools "$scratch/moved"
  check_consumer -DCMAKE_PREFIX_PATH="$scratch/moved" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  [ -z "${CLANG_TIDY:-}" ] || quietly "$CLANG_TIDY" --quiet --config-file="$source/.clang-tidy" \
    -p "$scratch/consumer-build" "$scratch"/consumer/*.{c,cpp}
  echo "cmake --install: passed"
}

check_wheel() {
  quietly cmake --build "$build" --target hlslres-wheel
  quietly "$python" -m pip install --no-index --no-deps --target "$scratch/site" "$build"/hlslres-*.whl
  PYTHONPATH=$scratch/site quietly "$python" "$scratch/examples/python/squares.py"
  echo "Python wheel: passed"
}

check_package() {
  quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch/package" \
    -D CPACK_DEBIAN_COMPRESSION_TYPE=none
  local package=("$scratch"/package/hlslres_*.deb) depends
  depends=$(dpkg-deb --field "${package[0]}" Depends)
  for needed in libc6 libllvm22 libmlir-22 libstdc++6; do
    [[ $depends == *"$needed"* ]] || fail "the package does not depend on $needed: $depends"
  done
  dpkg-deb --extract "${package[0]}" "$scratch/root"
  check_tools "$scratch/root/usr"
  echo "Debian package: passed"
}

if [ "$1" = --fetch ]; then
  revision=$(git -C "$source" rev-parse HEAD)
  cd "$scratch"
  check_consumer -DHLSLRES_URL="file://$source" -DHLSLRES_REVISION="$revision" "${@:2}"
  echo "FetchContent: passed"
else
  build=$(readlink -f "$1")
  cd "$scratch"
  check_prefix
  check_wheel
  check_package
fi
