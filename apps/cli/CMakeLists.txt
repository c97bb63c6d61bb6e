find_package(CLI11 QUIET)
find_package(nlohmann_json QUIET)
find_package(fmt QUIET)
if(NOT CLI11_FOUND OR NOT nlohmann_json_FOUND OR NOT fmt_FOUND)
  message(STATUS "memcard: CLI11, nlohmann/json or {fmt} is missing, so the memcard command is not built")
  return()
endif()

# What the subcommands share, and the fuzzers link.
add_library(memcard_cli_core STATIC command.cpp json.cpp json_parser.cpp json_printer.cpp terminal.cpp view.cpp)
memcard_configure(memcard_cli_core)
target_include_directories(memcard_cli_core PUBLIC "${memcard_SOURCE_DIR}/apps")
target_link_libraries(memcard_cli_core PUBLIC memcard::memcard fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

memcard_add_program(memcard_cli main.cpp)
set_target_properties(memcard_cli PROPERTIES OUTPUT_NAME memcard)
target_compile_definitions(memcard_cli PRIVATE MEMCARD_VERSION="${PROJECT_VERSION}")
target_link_libraries(memcard_cli PRIVATE memcard_cli_core CLI11::CLI11)
if(MEMCARD_INSTALL)
  install(TARGETS memcard_cli)
endif()

# Each subfolder adds its commands and views with target_sources(memcard_cli PRIVATE ...).
memcard_add_subdirectories(.)
