# A game that uses an installed memcard. .ci/steps/70-story builds a copy of it.
cmake_minimum_required(VERSION 3.21)
project(installed_story LANGUAGES CXX)
find_package(memcard REQUIRED)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE memcard::memcard)
memcard_add_story(game tale tale.story)
memcard_add_story(game tale_fr tale.story PO fr.po)
memcard_add_story(game tale_file tale.story IMAGE data/tale.mcst)
