# The Python package. It lies three folders below its libraries, in the build
# tree as in an installed one.

set(site python3/dist-packages)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  hlslres/*.py hlslres/py.typed)
set(wheel ${CMAKE_CURRENT_BINARY_DIR}/wheel)
foreach(source IN LISTS sources)
  configure_file(${source} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${site}/${source} COPYONLY)
  configure_file(${source} ${wheel}/${source} COPYONLY)
endforeach()
if(HLSLRES_INSTALL)
  install(FILES ${sources} DESTINATION ${CMAKE_INSTALL_LIBDIR}/${site}/hlslres)
endif()

# The wheel holds the libraries too.
set(record ${wheel}/hlslres-${PROJECT_VERSION}.dist-info)
configure_file(METADATA.in ${record}/METADATA @ONLY)
configure_file(WHEEL.in ${record}/WHEEL @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${record}/LICENSE COPYONLY)
set(libraries HLSLResC)
if(TARGET HLSLResVulkanRuntime)
  list(APPEND libraries HLSLResVulkanRuntime)
endif()
foreach(library IN LISTS libraries)
  list(APPEND copies COMMAND ${CMAKE_STRIP} $<TARGET_FILE:${library}>
    -o ${wheel}/hlslres/$<TARGET_SONAME_FILE_NAME:${library}>)
endforeach()
set(HLSLRES_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has numpy and wheel")
add_custom_target(hlslres-wheel ${copies}
  COMMAND ${HLSLRES_PYTHON} -m wheel pack ${wheel} --dest-dir ${PROJECT_BINARY_DIR}
  DEPENDS ${libraries})
