target_sources(memcard PRIVATE changes.cpp crc32c.cpp)
if(NOT MEMCARD_BARE_METAL)
  target_sources(memcard PRIVATE alignment.cpp apply_delta.cpp encode_delta.cpp)
endif()
