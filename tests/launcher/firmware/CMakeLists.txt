# The launcher and the board game on QEMU's Cortex-M33, with the library compiled for that core.
get_target_property(sources memcard SOURCES)
list(FILTER sources INCLUDE REGEX "/src/(codec|platform|save|score_screen)/")
add_executable(launcher_cortex_m33 estates_test.cpp "${root}/apps/arcade/estates.cpp"
  "${root}/src/launcher/launcher.cpp" "${rig}/startup.cpp" ${sources})
memcard_configure(launcher_cortex_m33)
target_include_directories(launcher_cortex_m33 PRIVATE "${root}/apps" "${root}/include" "${root}/tests")
target_compile_features(launcher_cortex_m33 PRIVATE cxx_std_20)
target_compile_options(launcher_cortex_m33 PRIVATE -mcpu=cortex-m33+nofp -Wno-unused-function)
target_link_libraries(launcher_cortex_m33 PRIVATE memcard_m33)
target_link_options(launcher_cortex_m33 PRIVATE --specs=rdimon.specs)
memcard_place_firmware(launcher_cortex_m33 0x10000000 0x38000000 0x80000)
add_test(NAME launcher_cortex_m33 COMMAND qemu-system-arm -M mps2-an505 -nographic -monitor none -serial none
  -nic none -semihosting-config enable=on,target=native -kernel "$<TARGET_FILE:launcher_cortex_m33>")
set_tests_properties(launcher_cortex_m33 PROPERTIES TIMEOUT 120)
