foreach(subject compiler image state)
  memcard_add_fuzzer(story_${subject}_fuzzer ${subject}_fuzzer.cpp)
  target_link_libraries(story_${subject}_fuzzer PRIVATE memcard::story_compiler)
endforeach()
