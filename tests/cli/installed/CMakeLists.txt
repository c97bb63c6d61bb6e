# A game outside the checkout, which .ci/steps/50-install builds against the installed package.
cmake_minimum_required(VERSION 3.21)
project(installed_game LANGUAGES CXX)

find_package(memcard 0.1 REQUIRED)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE memcard::memcard memcard::nsmbw)
