memcard_add_test(story_test compiler_test.cpp edits_test.cpp image_test.cpp property_test.cpp runner_test.cpp)
target_link_libraries(story_test PRIVATE memcard::story_compiler)

if(TARGET memcard_cli_driver AND TARGET memcard_story_po)
  target_sources(story_test PRIVATE cli_test.cpp)
  target_link_libraries(story_test PRIVATE memcard_cli_driver)
endif()
