target_sources(memcard PRIVATE card.cpp registry.cpp)
