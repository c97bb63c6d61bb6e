memcard_add_test(flash_test card_test.cpp fault_test.cpp power_cuts.cpp)
