cmake_minimum_required(VERSION 3.25)
project(Hunch VERSION 0.1.0 LANGUAGES C CXX)

if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/BuildExternally.cmake)
  return()
endif()

include(cmake/Toolchain.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Precompiled.cmake)
include(cmake/Layers.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(examples)
include(cmake/Install.cmake)

option(HUNCH_BUILD_TESTS "Build the tests" ON)
if(HUNCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
