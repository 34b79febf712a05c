# It holds the C API's code and needs no other library of ours, so that a build
# can swap this one file.
add_library(dxcompiler SHARED)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
set_target_properties(dxcompiler PROPERTIES DEFINE_SYMBOL "" LINK_DEPENDS ${exports})
_hlslres_configure(dxcompiler PRIVATE
  ../CAPI/Build.cpp Arguments.cpp Blob.cpp Compiler.cpp ContainerReflection.cpp
  CreateInstance.cpp Result.cpp Stream.cpp Utils.cpp
  Reflection/Buffers.cpp Reflection/Library.cpp Reflection/MetadataReader.cpp
  Reflection/Reflection.cpp Reflection/Resources.cpp Reflection/Shader.cpp
  Reflection/Types.cpp
  LINK HLSLResDriver)
target_link_options(dxcompiler PRIVATE LINKER:--version-script=${exports})
set_source_files_properties(Compiler.cpp PROPERTIES
  COMPILE_DEFINITIONS HLSLRES_VERSION="${PROJECT_VERSION}")
