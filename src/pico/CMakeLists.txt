if(NOT CMAKE_SYSTEM_NAME STREQUAL "PICO" AND NOT TARGET pico_flash)
  return()
endif()

# As with the SDK's own libraries, the sources are built with each program, for its board and settings.
add_library(memcard_pico INTERFACE)
add_library(memcard::pico ALIAS memcard_pico)
target_sources(memcard_pico INTERFACE
  "${CMAKE_CURRENT_SOURCE_DIR}/pico_card.cpp" "${CMAKE_CURRENT_SOURCE_DIR}/pico_flash.cpp")
target_link_libraries(memcard_pico INTERFACE memcard::memcard hardware_flash pico_bootrom pico_flash)
