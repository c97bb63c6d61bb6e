# memcard_add_story(<target> <name> <script> [PO <file>] [IMAGE <file>])
#
# Compiles a story when it or a file that it includes changes. The target can then include "<name>.hpp",
# which defines <name>_image and <name>_needs. With IMAGE it writes that file instead, under the current
# binary folder, for a game that loads it. With PO the story is translated.
#
# It runs the `memcard` command: the one that MEMCARD_COMMAND names, else this build's, else an installed one.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(memcard_add_story target name script)
  cmake_parse_arguments(PARSE_ARGV 3 story "" "PO;IMAGE" "")
  if(story_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "memcard_add_story: unknown arguments: ${story_UNPARSED_ARGUMENTS}")
  endif()

  if(MEMCARD_COMMAND)
    set(command "${MEMCARD_COMMAND}")
  elseif(TARGET memcard_cli AND NOT CMAKE_CROSSCOMPILING)
    set(command memcard_cli)
  else()
    # An installed copy of this file lies in <prefix>/lib[/<platform>]/cmake/memcard/parts.
    set(above "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../..")
    find_program(MEMCARD_COMMAND memcard HINTS "${above}/bin" "${above}/../bin" NO_CMAKE_FIND_ROOT_PATH)
    if(NOT MEMCARD_COMMAND)
      message(FATAL_ERROR "memcard_add_story needs the `memcard` command for this computer. Install it, give "
                          "its path as -DMEMCARD_COMMAND, or build it here with -DMEMCARD_APPS=ON.")
    endif()
    set(command "${MEMCARD_COMMAND}")
  endif()

  cmake_path(ABSOLUTE_PATH script NORMALIZE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_stories")
  set(depfile "${folder}/${name}.d")
  if(story_IMAGE)
    cmake_path(ABSOLUTE_PATH story_IMAGE BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE output)
    set(options)
  else()
    set(output "${folder}/${name}.hpp")
    set(options --name "${name}")
    target_include_directories(${target} PRIVATE "${folder}")
  endif()
  if(story_PO)
    cmake_path(ABSOLUTE_PATH story_PO NORMALIZE)
    list(APPEND options --po "${story_PO}")
  endif()

  cmake_path(GET output PARENT_PATH output_folder)
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}" "${output_folder}"
    COMMAND "${command}" story build "${script}" --output "${output}" --depfile "${depfile}" ${options}
    DEPENDS "${script}" ${story_PO} "${command}"
    DEPFILE "${depfile}"
    COMMENT "Compiling the story ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()

cmake_policy(POP)
