if(CMAKE_CROSSCOMPILING OR NOT TARGET memcard_cli)
  return()
endif()

memcard_add_program(light_on_orne main.cpp)
memcard_add_story(light_on_orne orne orne.story)
