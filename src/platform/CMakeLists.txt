if(NOT MEMCARD_BARE_METAL)
  target_sources(memcard PRIVATE crc_instructions.cpp process.cpp threads.cpp)
endif()
