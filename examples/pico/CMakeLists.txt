# A project of its own, for the Pico SDK:
#   cmake -S examples/pico -B build/pico -DPICO_SDK_PATH=/path/to/pico-sdk -DPICO_BOARD=pico2
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  return()
endif()

cmake_minimum_required(VERSION 3.21)
if(NOT PICO_SDK_PATH)
  set(PICO_SDK_PATH "$ENV{PICO_SDK_PATH}")
endif()
include("${PICO_SDK_PATH}/pico_sdk_init.cmake")
project(reaction LANGUAGES C CXX ASM)
pico_sdk_init()

add_subdirectory(../.. memcard)
add_executable(reaction main.cpp)
target_link_libraries(reaction PRIVATE memcard::pico pico_stdlib)
pico_add_extra_outputs(reaction)
