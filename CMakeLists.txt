cmake_minimum_required(VERSION 3.25)

# The precompiled header makes clang ten times as quick as g++ on this code.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR
   AND NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(HLSLRES_HOST_CC clang-22)
  find_program(HLSLRES_HOST_CXX clang++-22)
  if(HLSLRES_HOST_CC AND HLSLRES_HOST_CXX)
    set(CMAKE_C_COMPILER ${HLSLRES_HOST_CC})
    set(CMAKE_CXX_COMPILER ${HLSLRES_HOST_CXX})
  endif()
endif()

project(HLSLRes VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "A compiler from HLSL and MLIR to SPIR-V and DXIL")

option(HLSLRES_INCLUDE_TESTS "Build the test tools" ${PROJECT_IS_TOP_LEVEL})
option(HLSLRES_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
option(HLSLRES_WERROR "Treat warnings as errors" OFF)
set(HLSLRES_SANITIZE "" CACHE STRING "A value for -fsanitize=")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(HLSLResToolchain)
include(HLSLResDependencies)
include(HLSLResTargets)
include(HLSLResShaders)

add_subdirectory(include/HLSLRes)
add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(python)
include(HLSLResInstall)
if(HLSLRES_INCLUDE_TESTS)
  add_subdirectory(test)
endif()
