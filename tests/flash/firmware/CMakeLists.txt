# The card's own tests, with GoogleTest, on QEMU's Cortex-M0 and Cortex-M33. The M0 faults on unaligned loads.
set(googletest "/usr/src/googletest/googletest" CACHE PATH "GoogleTest's sources")

# Built once, for the smaller instruction set.
add_library(flash_suite OBJECT ../card_test.cpp ../fault_test.cpp ../power_cuts.cpp semihosting.cpp
  "${rig}/startup.cpp" "${googletest}/src/gtest-all.cc")
target_include_directories(flash_suite PRIVATE "${root}/include" "${root}/tests")
target_include_directories(flash_suite SYSTEM PRIVATE "${googletest}" "${googletest}/include")
target_compile_features(flash_suite PRIVATE cxx_std_20)
target_compile_definitions(flash_suite PRIVATE _GNU_SOURCE PATH_MAX=256 GTEST_HAS_POSIX_RE=0 GTEST_HAS_STREAM_REDIRECTION=0)
target_compile_options(flash_suite PRIVATE -O0)

get_target_property(sources memcard SOURCES)
list(FILTER sources INCLUDE REGEX "/src/(base|card|flash|journal)/")
add_library(memcard_m33 STATIC ${sources})
target_include_directories(memcard_m33 PRIVATE "${root}/include" "${root}/src")
target_compile_features(memcard_m33 PRIVATE cxx_std_20)
target_compile_options(memcard_m33 PRIVATE -mcpu=cortex-m33+nofp)
target_link_options(memcard_m33 INTERFACE -mcpu=cortex-m33+nofp)

function(add_qemu_test target library)
  add_executable(${target})
  target_link_libraries(${target} PRIVATE flash_suite ${library})
  target_link_options(${target} PRIVATE --specs=rdimon.specs)
  add_test(NAME ${target} COMMAND qemu-system-arm ${ARGN} -nographic -monitor none -serial none -nic none
    -semihosting-config enable=on,target=native -kernel "$<TARGET_FILE:${target}>")
  set_tests_properties(${target} PROPERTIES TIMEOUT 900 COST 100)
endfunction()

# A real micro:bit has too little memory for GoogleTest and a simulated chip.
add_qemu_test(flash_cortex_m0 memcard -M microbit
  -global nrf51-soc.flash-size=0x400000 -global nrf51-soc.sram-size=0x400000)
memcard_place_firmware(flash_cortex_m0 0 0x20000000 0x400000)
add_qemu_test(flash_cortex_m33 memcard_m33 -M mps2-an505)
memcard_place_firmware(flash_cortex_m33 0x10000000 0x38000000 0x400000)
