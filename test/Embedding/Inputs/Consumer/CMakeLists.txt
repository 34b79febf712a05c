# A user's project. It finds an installed HLSLRes, or fetches HLSLRES_URL.
cmake_minimum_required(VERSION 3.25)
project(Consumer C CXX)

if(HLSLRES_URL)
  include(FetchContent)
  FetchContent_Declare(HLSLRes
    GIT_REPOSITORY ${HLSLRES_URL} GIT_TAG ${HLSLRES_REVISION})
  FetchContent_MakeAvailable(HLSLRes)
else()
  find_package(HLSLRes 0.1 REQUIRED)
endif()

hlslres_add_shaders(shaders SOURCES shaders/fill.hlsl PROFILE cs_6_5
  OUTPUT_DIRECTORY shaders)

add_executable(from-c FromC.c)
target_link_libraries(from-c PRIVATE HLSLRes::C)

add_library(passes OBJECT Passes.cpp)
target_link_libraries(passes PUBLIC HLSLRes::Pipelines)
add_executable(with-static-mlir)
add_executable(with-shared-mlir)
target_link_libraries(with-static-mlir PRIVATE passes)
target_link_libraries(with-shared-mlir PRIVATE passes)
set_target_properties(with-shared-mlir PROPERTIES HLSLRES_SHARED_MLIR ON)
