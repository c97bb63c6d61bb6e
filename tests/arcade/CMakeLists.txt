if(TARGET arcade_core)
  memcard_add_test(arcade_test arcade_test.cpp)
  target_link_libraries(arcade_test PRIVATE arcade_core)
endif()
