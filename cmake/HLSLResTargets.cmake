# Functions that declare the project's generated files, libraries and tools.

add_custom_target(hlslres-headers)

# hlslres_tablegen(INPUT OUTPUT FLAG...) runs mlir-tblgen before any compile.
function(hlslres_tablegen input output)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${output})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE mlir_includes)
  add_custom_command(OUTPUT ${path}
    COMMAND mlir-tblgen ${ARGN} -I${PROJECT_SOURCE_DIR}/include
      -I${CMAKE_CURRENT_SOURCE_DIR} ${mlir_includes}
      ${CMAKE_CURRENT_SOURCE_DIR}/${input} --write-if-changed
      -o ${path} -d ${path}.d
    DEPENDS ${input} DEPFILE ${path}.d COMMENT "Generating ${output}")
  file(RELATIVE_PATH name ${PROJECT_BINARY_DIR} ${path})
  string(MAKE_C_IDENTIFIER ${name} name)
  add_custom_target(hlslres-${name} DEPENDS ${path})
  add_dependencies(hlslres-headers hlslres-${name})
endfunction()

# hlslres_tablegen_pair(INPUT STEM KIND) makes STEM.h.inc and STEM.cpp.inc.
function(hlslres_tablegen_pair input stem kind)
  hlslres_tablegen(${input} ${stem}.h.inc -gen-${kind}-decls)
  hlslres_tablegen(${input} ${stem}.cpp.inc -gen-${kind}-defs)
endfunction()

function(_hlslres_set_includes target scope)
  target_include_directories(${target} ${scope}
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(${target} SYSTEM ${scope}
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
    "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS}>")
endfunction()

include(HLSLResPrecompiled)
_hlslres_set_includes(HLSLResPrecompiled PRIVATE)

# Links the MLIR and LLVM libraries in ARGN. A final target that sets the
# property HLSLRES_SHARED_MLIR gets libMLIR.so and libLLVM.so in their place.
function(_hlslres_link_upstream target scope)
  set(shared $<BOOL:$<TARGET_PROPERTY:HLSLRES_SHARED_MLIR>>)
  foreach(library IN LISTS ARGN)
    if(library MATCHES "^MLIR")
      set(library $<IF:${shared},MLIR,${library}>)
    elseif(HLSLRES_STATIC_LLVM)
      set(library $<BUILD_INTERFACE:$<IF:${shared},LLVM,${library}>>
        $<INSTALL_INTERFACE:LLVM>)
    else()
      set(library LLVM)
    endif()
    target_link_libraries(${target} ${scope} ${library})
  endforeach()
endfunction()

function(_hlslres_configure target scope)
  cmake_parse_arguments(arg "" "" "LINK;UPSTREAM" ${ARGN})
  target_sources(${target} PRIVATE ${arg_UNPARSED_ARGUMENTS})
  target_precompile_headers(${target} REUSE_FROM HLSLResPrecompiled)
  _hlslres_set_includes(${target} ${scope})
  # For the headers that layers share and users do not get.
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(${target} ${scope} ${arg_LINK})
  _hlslres_link_upstream(${target} ${scope} ${arg_UPSTREAM} LLVMSupport)
  add_dependencies(${target} hlslres-headers)
endfunction()

# hlslres_add_library(NAME SOURCE... LINK OURS... UPSTREAM MLIR_OR_LLVM...)
function(hlslres_add_library name)
  add_library(${name} STATIC)
  _hlslres_configure(${name} PUBLIC ${ARGN})
  set_property(GLOBAL APPEND PROPERTY HLSLRES_LIBRARIES ${name})
endfunction()

# hlslres_add_program takes the same arguments and builds into bin/.
function(hlslres_add_program name)
  add_executable(${name})
  # -fPIC rather than -fPIE, which the precompiled header would not match.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
  _hlslres_configure(${name} PRIVATE ${ARGN})
endfunction()

# A tool is a program that is installed.
function(hlslres_add_tool name)
  hlslres_add_program(${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY HLSLRES_TOOLS ${name})
endfunction()

# hlslres_add_shared_library(NAME SHARED|MODULE ...) takes them too.
function(hlslres_add_shared_library name type)
  add_library(${name} ${type})
  # The precompiled header was made without NAME_EXPORTS.
  set_target_properties(${name} PROPERTIES DEFINE_SYMBOL "")
  _hlslres_configure(${name} PRIVATE ${ARGN})
  set_property(GLOBAL APPEND PROPERTY HLSLRES_TOOLS ${name})
endfunction()
