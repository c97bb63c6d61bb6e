memcard_add_test(story_test compiler_test.cpp edits_test.cpp image_test.cpp property_test.cpp runner_test.cpp)
target_link_libraries(story_test PRIVATE memcard::story_compiler)
