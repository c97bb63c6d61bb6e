memcard_add_test(scores_test scores_test.cpp)
