memcard_add_test(save_test save_test.cpp)
