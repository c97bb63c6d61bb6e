include("${CMAKE_CURRENT_LIST_DIR}/memcard-targets.cmake")

# Optional parts install their functions and dependency look-ups here.
file(GLOB memcard_parts "${CMAKE_CURRENT_LIST_DIR}/parts/*.cmake")
foreach(memcard_part IN LISTS memcard_parts)
  include("${memcard_part}")
endforeach()
