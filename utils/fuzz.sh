#!/usr/bin/env bash
# Usage: fuzz.sh BUILD SECONDS [TARGET...]
# BUILD is the one that `sanitize.sh fuzz` makes. Corpora and findings stay in
# BUILD/fuzz. $REAL_SHADERS may name the folder of `utils/fuzzing preprocess`, for
# more seeds.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 BUILD SECONDS [TARGET...]" >&2; exit 2; }
source=$(dirname "$(dirname "$(readlink -f "$0")")")
build=$(readlink -f "$1") seconds=$2
real=${REAL_SHADERS:+$(readlink -f "$REAL_SHADERS")}
shift 2
[ $# -gt 0 ] || set -- front-end hlsl root-signature container import text bytecode passes lock arguments
export PATH=$build/bin:$PATH ASAN_OPTIONS=allow_user_poisoning=0

# As large as the stack that the driver gives itself.
ulimit -s 65536

make_seeds() {
  mkdir -p hlsl import text bytecode lock arguments
  ln -sfn text passes
  ln -sfn hlsl front-end
  python3 -B "$source/utils/fuzzing" seeds . ${real:+--real "$real"}
  find "$source/test" -name '*.ll' -exec cp -t import --backup=numbered {} +
  find "$source/test" -name '*.hlsl' | while read -r file; do
    # The fuzzer reads no file, so the one header that tests share is pasted in.
    sed "\\|#include.*/expect.h|{r $source/test/EndToEnd/Inputs/expect.h
      d}" "$file" > "hlsl/$(basename "$(dirname "$file")")-$(basename "$file")"
  done
  for file in "$source"/test/EndToEnd/*/*.{hlsl,mlir}; do
    name=$(basename "$file")
    # What does not compile as a plain compute shader is just no seed.
    hlslres-compile "$file" -T cs_6_6 --emit=hlslres -o "text/$name" 2>/dev/null || continue
    hlslres-opt "text/$name" --emit-bytecode -o "bytecode/$name"
    [[ $name == *.hlsl ]] || continue
    for clang in clang-22 ${CLANG23:-}; do
      "$clang" --driver-mode=dxc -T cs_6_6 -O3 -I "$source/share/hlslres" -Xclang -emit-llvm \
        "$file" -Fc "import/$name-$(basename "$clang")" 2>/dev/null || true
    done
  done
  for file in "$source"/test/EndToEnd/GPU/*.mlir; do
    hlslres-opt "$file" --convert-gpu-to-hlslres -o "text/gpu-$(basename "$file")"
  done
  cp --backup=numbered "$source"/test/Compatibility/Inputs/*/*.lock lock
  hlslres-compile --help | grep -o '^  -[^ ]*' | sed 's/$/ "1" t0 2 3/' > arguments/flags
}

if [ ! -d "$build/fuzz/seeds" ]; then
  mkdir -p "$build/fuzz/seeds"
  (cd "$build/fuzz/seeds" && make_seeds)
fi
cd "$build/fuzz"
for target in "$@"; do
  mkdir -p "$target"
  HLSLRES_FUZZ=$target hlslres-fuzz "$target" "seeds/$target/" -artifact_prefix="$target-" \
    -max_total_time="$seconds" -max_len=32768 -len_control=0 -timeout=60 -rss_limit_mb=2048 -verbosity=0 \
    -print_funcs=0 -print_final_stats=1 2>"$target.log" || { tail -60 "$target.log"; exit 1; }
  echo "$target: $(grep number_of_executed_units "$target.log")"
done
