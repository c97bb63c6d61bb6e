if(MEMCARD_EXAMPLES AND UNIX)
  add_test(NAME examples_test COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/play" "${memcard_BINARY_DIR}/examples")
endif()
