# Source this from the project's root. It points the tests at the tools that
# install-dependencies.sh took from conda-forge, if it did.
if [ -x build/conda/bin/clang-23 ]; then
  export CLANG23=${CLANG23:-$PWD/build/conda/bin/clang-23}
  export SPIRV_VAL=${SPIRV_VAL:-$PWD/build/conda/bin/spirv-val}
  export SPIRV_DIS=${SPIRV_DIS:-$PWD/build/conda/bin/spirv-dis}
fi
