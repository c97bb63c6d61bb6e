if(NOT TARGET memcard_cli OR NOT UNIX OR CMAKE_CROSSCOMPILING)
  return()
endif()

# A test that links this can include "cli/support/program.hpp" and run the built command.
add_library(memcard_cli_driver STATIC support/program.cpp)
memcard_configure(memcard_cli_driver)
target_compile_features(memcard_cli_driver PUBLIC cxx_std_20)
target_include_directories(memcard_cli_driver PUBLIC "${memcard_SOURCE_DIR}/tests")
target_compile_definitions(memcard_cli_driver PRIVATE MEMCARD_PROGRAM="$<TARGET_FILE:memcard_cli>")
add_dependencies(memcard_cli_driver memcard_cli)

memcard_add_test(cli_test commands_test.cpp places_test.cpp values_test.cpp)
target_link_libraries(cli_test PRIVATE memcard_cli_driver memcard_cli_core $<TARGET_NAME_IF_EXISTS:memcard::zstd>)
target_compile_definitions(cli_test PRIVATE
  MEMCARD_SAMPLES="${memcard_SOURCE_DIR}/tests/formats/data" MEMCARD_HAS_NSMBW=$<TARGET_EXISTS:memcard::nsmbw>
  MEMCARD_HAS_ZSTD=$<TARGET_EXISTS:memcard::zstd>)
