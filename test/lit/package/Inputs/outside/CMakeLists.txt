cmake_minimum_required(VERSION 3.25)
project(Outside CXX)

if(HUNCH_URL)
  include(FetchContent)
  FetchContent_Declare(Hunch GIT_REPOSITORY ${HUNCH_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Hunch)
else()
  find_package(Hunch REQUIRED)
endif()

add_executable(outside Main.cpp)
target_compile_options(outside PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(outside PRIVATE Hunch::hunch)
