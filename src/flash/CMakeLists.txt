target_sources(memcard PRIVATE
  flash.cpp flash_card.cpp medium.cpp log_mount.cpp log_reader.cpp log_writer.cpp simulated_flash.cpp
  store.cpp store_collector.cpp store_delta.cpp store_replay.cpp store_report.cpp store_writer.cpp)
if(NOT MEMCARD_BARE_METAL)
  target_sources(memcard PRIVATE file_flash.cpp)
endif()
