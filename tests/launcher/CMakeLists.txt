memcard_add_test(launcher_test launcher_test.cpp score_screen_test.cpp "${memcard_SOURCE_DIR}/apps/arcade/estates.cpp")
target_include_directories(launcher_test PRIVATE "${memcard_SOURCE_DIR}/apps")
target_link_libraries(launcher_test PRIVATE memcard::launcher)
