# Lox uses the public API alone, so this folder also builds as a project of its own against an installed Hunch.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET Hunch::hunch)
  project(Lox CXX)
  find_package(Hunch REQUIRED)
endif()

# Runtime.hasm becomes a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Runtime.hasm)
file(READ Runtime.hasm runtime)
file(CONFIGURE OUTPUT Runtime.inc CONTENT "R\"hasm(@runtime@)hasm\"\n" @ONLY)

add_executable(lox Callables.cpp EmitExpressions.cpp EmitStatements.cpp Globals.cpp InferNumbers.cpp Interpreter.cpp
                   Main.cpp ParseExpressions.cpp ParseStatements.cpp Runtime.cpp Scanner.cpp)
target_include_directories(lox PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_features(lox PRIVATE cxx_std_20)
target_link_libraries(lox PRIVATE Hunch::hunch)
