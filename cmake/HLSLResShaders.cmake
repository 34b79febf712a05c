# Compiles shaders in a user's build. docs/embedding.md has the arguments.

cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

function(hlslres_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg ""
    "PROFILE;ENTRY;OUTPUT_DIRECTORY;OUTPUTS_VARIABLE"
    "SOURCES;FORMATS;DEFINITIONS;INCLUDE_DIRECTORIES;OPTIONS;DXIL_OPTIONS;SPIRV_OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "hlslres_add_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "hlslres_add_shaders: SOURCES is missing")
  endif()
  if(NOT DEFINED arg_FORMATS)
    set(arg_FORMATS DXIL SPIRV)
  endif()
  set(directory "${CMAKE_CURRENT_BINARY_DIR}")
  if(DEFINED arg_OUTPUT_DIRECTORY)
    cmake_path(APPEND directory "${arg_OUTPUT_DIRECTORY}")
  endif()

  set(flags ${arg_OPTIONS})
  set(infix "")
  if(DEFINED arg_PROFILE)
    list(APPEND flags -T ${arg_PROFILE})
  endif()
  if(DEFINED arg_ENTRY)
    list(APPEND flags -E ${arg_ENTRY})
    set(infix .${arg_ENTRY})
  endif()
  foreach(definition IN LISTS arg_DEFINITIONS)
    list(APPEND flags -D "${definition}")
  endforeach()
  foreach(include IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH include NORMALIZE)
    list(APPEND flags -I "${include}")
  endforeach()

  set(outputs "")
  foreach(format IN LISTS arg_FORMATS)
    if(format STREQUAL "DXIL")
      set(extension dxil)
      set(format_flags ${arg_DXIL_OPTIONS})
    elseif(format STREQUAL "SPIRV")
      set(extension spv)
      set(format_flags -spirv ${arg_SPIRV_OPTIONS})
      if("DXIL" IN_LIST arg_FORMATS
         AND NOT "-Wno-layout-mismatch" IN_LIST arg_DXIL_OPTIONS)
        list(APPEND format_flags -Werror=layout-mismatch)
      endif()
    else()
      message(FATAL_ERROR
        "hlslres_add_shaders: a format is DXIL or SPIRV, not ${format}")
    endif()
    foreach(source IN LISTS arg_SOURCES)
      cmake_path(ABSOLUTE_PATH source NORMALIZE)
      cmake_path(GET source STEM LAST_ONLY stem)
      set(output "${directory}/${stem}${infix}.${extension}")
      # CMake itself would keep one of two such rules in silence.
      get_property(taken GLOBAL PROPERTY "HLSLRES_SOURCE_OF_${output}")
      if(taken)
        message(FATAL_ERROR "hlslres_add_shaders: ${output} is already made "
          "from ${taken}; give ${source} another OUTPUT_DIRECTORY")
      endif()
      set_property(GLOBAL PROPERTY "HLSLRES_SOURCE_OF_${output}" "${source}")
      add_custom_command(OUTPUT "${output}"
        COMMAND ${CMAKE_COMMAND} -E make_directory "${directory}"
        COMMAND HLSLRes::hlslres-compile "${source}" ${flags} ${format_flags}
          -Fo "${output}" -MD -MF "${output}.d"
        DEPENDS "${source}" HLSLRes::hlslres-compile
        DEPFILE "${output}.d"
        COMMENT "Compiling shader ${stem}${infix}.${extension}"
        VERBATIM)
      list(APPEND outputs "${output}")
    endforeach()
  endforeach()

  if(NOT TARGET ${target})
    add_custom_target(${target} ALL)
  endif()
  target_sources(${target} PRIVATE ${outputs})
  if(DEFINED arg_OUTPUTS_VARIABLE)
    set(${arg_OUTPUTS_VARIABLE} "${outputs}" PARENT_SCOPE)
  endif()
endfunction()

cmake_policy(POP)
