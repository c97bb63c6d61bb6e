target_sources(memcard PRIVATE changes.cpp crc32c.cpp)
