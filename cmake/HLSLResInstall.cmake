# Install rules, the CMake package and the Debian package.

get_property(libraries GLOBAL PROPERTY HLSLRES_LIBRARIES)
get_property(tools GLOBAL PROPERTY HLSLRES_TOOLS)

# HLSLResFoo is HLSLRes::Foo to its users, whether installed or fetched.
foreach(target IN LISTS libraries tools)
  string(REGEX REPLACE "^HLSLRes" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    add_executable(HLSLRes::${name} ALIAS ${target})
  else()
    add_library(HLSLRes::${name} ALIAS ${target})
  endif()
endforeach()
foreach(library IN LISTS libraries)
  target_compile_features(${library} INTERFACE cxx_std_17)
endforeach()
# A plugin of hlslres-opt links the tool for our headers and symbols.
_hlslres_set_includes(hlslres-opt INTERFACE)

if(NOT HLSLRES_INSTALL)
  return()
endif()

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/HLSLRes)

# libMLIR.so lies outside the loader's search path.
set_target_properties(${tools} PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS ${tools} EXPORT HLSLResTools
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(FILES
  $<TARGET_FILE_DIR:hlslres-compile>/hlslres-dxc${CMAKE_EXECUTABLE_SUFFIX} TYPE BIN)
# In a folder that no loader searches, so that it hides no real DXC.
set_target_properties(dxcompiler PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS dxcompiler LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/hlslres/dxc)
install(TARGETS ${libraries} EXPORT HLSLResLibraries)
install(PROGRAMS utils/check-pattern-tests.py TYPE BIN
  RENAME hlslres-check-pattern-tests)
install(DIRECTORY share/hlslres/ DESTINATION ${CMAKE_INSTALL_DATADIR}/hlslres)
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE
  FILES_MATCHING PATTERN *.h PATTERN *.td PATTERN *.inc
  PATTERN *.cpp.inc EXCLUDE PATTERN CMakeFiles EXCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hlslres
  RENAME copyright)

foreach(set HLSLResTools HLSLResLibraries)
  install(EXPORT ${set} NAMESPACE HLSLRes:: DESTINATION ${package_directory})
endforeach()
include(CMakePackageConfigHelpers)
list(TRANSFORM libraries REPLACE "^HLSLRes" "HLSLRes::"
  OUTPUT_VARIABLE exported_libraries)
configure_file(cmake/HLSLResConfig.cmake.in package/HLSLResConfig.cmake @ONLY)
write_basic_package_version_file(package/HLSLResConfigVersion.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES cmake/HLSLResShaders.cmake
  ${PROJECT_BINARY_DIR}/package/HLSLResConfig.cmake
  ${PROJECT_BINARY_DIR}/package/HLSLResConfigVersion.cmake
  DESTINATION ${package_directory})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_PACKAGE_NAME hlslres)
  set(CPACK_PACKAGE_CONTACT "The HLSLRes developers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A shader compiler with DXC's flags, the MLIR dialect and passes that it\n"
    "is made of, a C library and a CMake package.")
  # dpkg-shlibdeps finds the rest. It misses libLLVM.so behind a link
  # of the development package.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "cmake, libclang-22-dev, libmlir-22-dev, llvm-22-dev, mlir-22-tools")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  include(CPack)
endif()
