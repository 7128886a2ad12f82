cmake_minimum_required(VERSION 3.25)
if(NOT TARGET Hunch::plugin)
  project(ConstantArguments CXX)
  find_package(Hunch REQUIRED COMPONENTS plugin)
endif()

add_library(constant_arguments MODULE ConstantArguments.cpp)
target_link_libraries(constant_arguments PRIVATE Hunch::plugin)
