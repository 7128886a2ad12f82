cmake_minimum_required(VERSION 3.25)
project(Hunch VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Precompiled.cmake)
include(cmake/Layers.cmake)

add_subdirectory(lib)
add_subdirectory(tools)

option(HUNCH_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
if(HUNCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
