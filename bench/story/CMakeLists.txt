memcard_add_program(story_bench story_bench.cpp)
target_link_libraries(story_bench PRIVATE memcard::story_compiler)
