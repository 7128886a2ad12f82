# For FetchContent and add_subdirectory. Hunch needs its own compiler and flags, whatever the outer project's are, so it
# is built as an external project and imported as Hunch::hunch.
include(ExternalProject)
find_program(HUNCH_CLANG clang-22 REQUIRED)
find_program(HUNCH_CLANGXX clang++-22 REQUIRED)

# A fetched copy is ours to build in.
cmake_path(IS_PREFIX CMAKE_BINARY_DIR ${PROJECT_SOURCE_DIR} is_fetched)
if(is_fetched)
  set(folder ${PROJECT_SOURCE_DIR}/build)
else()
  set(folder ${PROJECT_BINARY_DIR}/external)
endif()
set(library ${folder}/lib/hunch/libjvm.so)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)

ExternalProject_Add(hunch_external
                    SOURCE_DIR ${PROJECT_SOURCE_DIR}
                    BINARY_DIR ${folder}
                    CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DHUNCH_BUILD_TESTS=OFF -DCMAKE_C_COMPILER=${HUNCH_CLANG}
                               -DCMAKE_CXX_COMPILER=${HUNCH_CLANGXX}
                    BUILD_COMMAND ${CMAKE_COMMAND} --build ${folder} --target jvm --parallel ${cores}
                    BUILD_BYPRODUCTS ${library}
                    INSTALL_COMMAND ""
                    USES_TERMINAL_BUILD ON)

add_library(Hunch::hunch SHARED IMPORTED GLOBAL)
set_target_properties(Hunch::hunch PROPERTIES IMPORTED_LOCATION ${library} IMPORTED_SONAME libjvm.so
                      INTERFACE_INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/include INTERFACE_COMPILE_FEATURES cxx_std_17)
add_dependencies(Hunch::hunch hunch_external)
