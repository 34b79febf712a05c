# Compiler and linker settings for everything built below this project.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Several files as one share the work of instantiating MLIR's templates.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
# 0 joins a whole library: a clean build is quicker then, and a rebuild slower.
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 10)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  # -O3 only makes this code larger and slower to build.
  string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

  find_program(HLSLRES_CCACHE ccache)
  if(HLSLRES_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # ccache takes a precompiled header only with these relaxations. In depend
    # mode a miss does not run the preprocessor a second time.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${HLSLRES_CCACHE})
  endif()
endif()

add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -Wno-missing-field-initializers -ffunction-sections -fdata-sections
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fvisibility-inlines-hidden>")
# Otherwise clang reports libstdc++ 12's own use of what it has deprecated.
add_compile_options(-U__DEPRECATED)
add_link_options(-Wl,--gc-sections)
if(HLSLRES_WERROR)
  add_compile_options(-Werror)
endif()
if(HLSLRES_SANITIZE)
  add_compile_options(-fsanitize=${HLSLRES_SANITIZE} -fno-sanitize-recover=all
    $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/UncheckedSources.txt>)
  add_link_options(-fsanitize=${HLSLRES_SANITIZE})
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=lld HLSLRES_HAVE_LLD)
  if(HLSLRES_HAVE_LLD)
    add_link_options(-fuse-ld=lld)
  endif()
endif()
