memcard_add_test(journal_test delta_test.cpp)
