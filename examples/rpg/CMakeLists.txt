# Three releases of one game, so that they can be played on the same saves.
foreach(release 1 2 3)
  memcard_add_program(rpg_${release} rpg.cpp)
  target_compile_definitions(rpg_${release} PRIVATE RELEASE=release_${release})
endforeach()
