#!/usr/bin/env bash
# Usage: check-windows.sh BUILD
# Compiles for MinGW the sources that deal with files, processes, locks and COM.
# There is no Windows build of LLVM to link them with, so nothing runs.
set -euo pipefail
build=$(readlink -f "${1:?usage: $0 BUILD}")
cd "$(dirname "$0")/.."
utils/install-dependencies.sh mingw lint

# LLVM's headers as they are on Windows.
llvm=/usr/lib/llvm-22/include
folder=$build/windows
mkdir -p "$folder/llvm/Config"
grep -v 'define LLVM_ON_UNIX' $llvm/llvm/Config/llvm-config.h >"$folder/llvm/Config/llvm-config.h"

gcc=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")
flags=(--target=x86_64-w64-mingw32 -std=c++17 -fno-exceptions -Wall -Wextra -Werror
  -Wno-unused-parameter -Wno-missing-field-initializers -DNOMINMAX '-DHLSLRES_VERSION=""' -U__DEPRECATED
  -nostdinc++ -isystem "$gcc/include/c++" -isystem "$gcc/include/c++/x86_64-w64-mingw32"
  -isystem "$folder" -isystem $llvm -isystem "$build/include" -Iinclude -Ilib)

check() {
  printf '#include "%s"\n' "${@:2}" >"$folder/$1.cpp"
  clang++-22 "${flags[@]}" -I. -c "$folder/$1.cpp" -o "$folder/$1.o"
}
check support lib/Support/{OutputFiles,ReadFiles,Text,Windows}.cpp &
check driver lib/Driver/{Batch/Batch,Driver,LargeStack,LockFile}.cpp tools/hlslres-compile/Main.cpp
wait $!
check dxcompiler lib/DXCompiler/{,Reflection/}*.cpp &
clang-tidy-22 --quiet lib/Support/Windows.cpp -- "${flags[@]}"
wait $!
echo "MinGW: passed"
