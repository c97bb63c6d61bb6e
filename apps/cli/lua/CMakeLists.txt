target_sources(memcard_cli PRIVATE from_json.cpp view.cpp)
