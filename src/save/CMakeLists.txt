target_sources(memcard PRIVATE attachments.cpp error_hook.cpp quitting.cpp record.cpp save.cpp)
