target_sources(memcard PRIVATE buffer.cpp status.cpp text.cpp)
