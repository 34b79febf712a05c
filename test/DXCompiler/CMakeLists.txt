# Both programs load the library by its name, as engines do.
find_package(Threads REQUIRED)
# COM fixes the layout of arguments, but this check wants the same C++ types.
if(HLSLRES_SANITIZE)
  add_compile_options(-fno-sanitize=function)
endif()
foreach(name Client Reflect)
  string(TOLOWER hlslres-dxc-${name} program)
  add_executable(${program} ${name}.cpp)
  target_link_libraries(${program} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  add_dependencies(${program} dxcompiler)
  set_property(GLOBAL APPEND PROPERTY HLSLRES_TEST_TOOLS ${program})
endforeach()
target_include_directories(hlslres-dxc-reflect PRIVATE ${PROJECT_SOURCE_DIR}/lib)
