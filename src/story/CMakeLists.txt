target_sources(memcard PRIVATE
  align.cpp evaluate.cpp event.cpp history.cpp image.cpp key.cpp locate.cpp memory.cpp place.cpp play.cpp
  present.cpp read_log.cpp resume.cpp variables.cpp)

include("${memcard_SOURCE_DIR}/cmake/story.cmake")
if(MEMCARD_INSTALL)
  install(FILES "${memcard_SOURCE_DIR}/cmake/story.cmake" DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/memcard/parts")
endif()
