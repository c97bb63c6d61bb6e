if(TARGET memcard_lua)
  memcard_add_fuzzer(lua_decode_fuzzer decode_fuzzer.cpp)
  target_link_libraries(lua_decode_fuzzer PRIVATE memcard::lua)
endif()
