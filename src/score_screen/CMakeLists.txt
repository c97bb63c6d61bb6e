target_sources(memcard PRIVATE name_entry.cpp score_view.cpp)
