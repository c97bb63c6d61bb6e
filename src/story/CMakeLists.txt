target_sources(memcard PRIVATE
  align.cpp evaluate.cpp event.cpp history.cpp image.cpp key.cpp locate.cpp memory.cpp place.cpp play.cpp
  present.cpp read_log.cpp resume.cpp variables.cpp)
