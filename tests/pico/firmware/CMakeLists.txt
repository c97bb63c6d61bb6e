memcard_add_firmware_test(pico_port_rp2040 port_test.cpp)

memcard_add_firmware_test(pico_port_rp2350_8mb port_test.cpp)
target_compile_definitions(pico_port_rp2350_8mb PRIVATE PICO_RP2350=1 PICO_FLASH_SIZE_BYTES=0x800000)

memcard_add_firmware_test(pico_port_moved port_test.cpp)
target_compile_definitions(pico_port_moved PRIVATE
  PICO_FLASH_SIZE_BYTES=0x800000 MEMCARD_PICO_OFFSET=0x500000 MEMCARD_PICO_SIZE=0x20000)

memcard_add_firmware_test(pico_scores scores_test.cpp)

add_library(pico_example OBJECT "${root}/examples/pico/main.cpp")
target_link_libraries(pico_example PRIVATE memcard::memcard pico_flash)
memcard_configure(pico_example)
