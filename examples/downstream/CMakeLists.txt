# A compiler with a dialect of its own. docs/tutorial.md walks through it.
cmake_minimum_required(VERSION 3.25)
project(Tally C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(HLSLRes 0.1 REQUIRED COMPONENTS Tools Libraries)

get_target_property(includes HLSLRes::Dialect INTERFACE_INCLUDE_DIRECTORIES)
list(TRANSFORM includes PREPEND -I)
foreach(what dialect-decls dialect-defs op-decls op-defs)
  add_custom_command(OUTPUT tally-${what}.inc DEPENDS Tally.td
    COMMAND mlir-tblgen -gen-${what} -dialect=tally ${includes}
      ${PROJECT_SOURCE_DIR}/Tally.td -o tally-${what}.inc)
  list(APPEND generated tally-${what}.inc)
endforeach()

add_library(Tally OBJECT Tally.cpp Lower.cpp ${generated})
target_include_directories(Tally SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_link_libraries(Tally PUBLIC HLSLRes::Dialect)

add_executable(tally-compile Main.cpp)
target_link_libraries(tally-compile PRIVATE
  Tally HLSLRes::Pipelines HLSLRes::TargetDXIL HLSLRes::TargetSPIRV)
set_target_properties(tally-compile PROPERTIES HLSLRES_SHARED_MLIR ON)

# A plugin takes HLSLRes and MLIR from the hlslres-opt that loads it.
add_library(TallyPlugin MODULE Plugin.cpp $<TARGET_OBJECTS:Tally>)
target_include_directories(TallyPlugin SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(TallyPlugin PRIVATE HLSLRes::hlslres-opt)
set_target_properties(TallyPlugin PROPERTIES PREFIX "")
add_dependencies(TallyPlugin Tally)
