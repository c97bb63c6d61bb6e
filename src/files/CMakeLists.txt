if(NOT MEMCARD_BARE_METAL)
  target_sources(memcard PRIVATE files.cpp posix_files.cpp simulated_files.cpp simulated_volume.cpp)
endif()
