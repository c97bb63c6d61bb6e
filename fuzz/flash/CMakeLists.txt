memcard_add_fuzzer(fuzz_flash_mount mount.cpp)
