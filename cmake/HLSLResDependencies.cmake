# Finds LLVM and MLIR 22 and prepares them for static linking.

find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)

# Only clang's preprocessor is used. Its CMake package would ask for all of clang.
foreach(name Lex Basic)
  find_library(HLSLRES_CLANG_${name} libclang${name}.a REQUIRED
    HINTS ${LLVM_LIBRARY_DIRS})
  list(APPEND HLSLRES_CLANG_LIBRARIES ${HLSLRES_CLANG_${name}})
endforeach()

# For its disassembler.
find_library(HLSLRES_SPIRV_TOOLS libSPIRV-Tools.a REQUIRED)

# Loading libLLVM.so takes longer than compiling a shader, and every packaged
# MLIR archive names it. Point them at LLVM's archives instead. Inside another
# project these targets are that project's, so they stay as they are.
if(PROJECT_IS_TOP_LEVEL)
  set(HLSLRES_STATIC_LLVM ON)
  get_directory_property(imported IMPORTED_TARGETS)
  list(FILTER imported INCLUDE REGEX "^MLIR.")
  foreach(target IN LISTS imported)
    get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
    if(libraries)
      list(TRANSFORM libraries REPLACE "^LLVM$"
        "LLVMCore;LLVMIRReader;LLVMBitWriter;LLVMTransformUtils;LLVMFrontendOpenMP")
      set_target_properties(${target} PROPERTIES
        INTERFACE_LINK_LIBRARIES "${libraries}")
    endif()
  endforeach()
  # As packaged it asks for z3 and for zstd's development files.
  set_target_properties(LLVMSupport PROPERTIES
    INTERFACE_LINK_LIBRARIES "dl;m;z;-l:libzstd.so.1;LLVMDemangle")
endif()
