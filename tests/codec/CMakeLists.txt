memcard_add_test(codec_test migration_test.cpp types_test.cpp)
