find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One GoogleTest program for each module, run as one CTest test.
function(memcard_add_test target)
  memcard_add_program(${target} ${ARGN})
  target_include_directories(${target} PRIVATE "${memcard_SOURCE_DIR}/tests")
  target_compile_definitions(${target} PRIVATE MEMCARD_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
  target_link_libraries(${target} PRIVATE GTest::gtest_main rapidcheck)
  if(NOT MSVC)
    # Tests spend their time in the library, so optimising them would only slow the build.
    target_compile_options(${target} PRIVATE -O0 -Wno-conversion -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
  add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
  set_tests_properties(${target} PROPERTIES
    ENVIRONMENT "RC_PARAMS=seed=1;MEMCARD_DIR=${CMAKE_CURRENT_BINARY_DIR}/saves" TIMEOUT 900)
endfunction()

memcard_add_subdirectories(.)
