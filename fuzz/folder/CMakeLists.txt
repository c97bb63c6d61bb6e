memcard_add_fuzzer(file_fuzzer file_fuzzer.cpp)
