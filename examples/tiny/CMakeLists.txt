cmake_minimum_required(VERSION 3.25)
if(NOT TARGET Hunch::hunch)
  project(Tiny CXX)
  find_package(Hunch REQUIRED)
endif()

add_executable(tiny Tiny.cpp)
target_link_libraries(tiny PRIVATE Hunch::hunch)
