add_custom_target(flash_figures)

foreach(number RANGE 1 6)
  memcard_add_firmware(flash_cycles_W${number} cycles.cpp)
  target_compile_definitions(flash_cycles_W${number} PRIVATE WORKLOAD=${number})
  add_dependencies(flash_figures flash_cycles_W${number})
endforeach()

# Linked with nothing but the compiler's own helpers, only to be measured.
foreach(part card save)
  memcard_add_program(flash_size_${part} size_${part}.cpp)
  target_link_libraries(flash_size_${part} PRIVATE gcc)
  target_link_options(flash_size_${part} PRIVATE -nostdlib LINKER:--entry=use,--unresolved-symbols=ignore-all)
  set_target_properties(flash_size_${part} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
  add_dependencies(flash_figures flash_size_${part})
endforeach()
