# Scheme uses the public API alone, so this folder also builds as a project of its own against an installed Hunch.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET Hunch::hunch)
  project(Scheme CXX)
  find_package(Hunch REQUIRED)
  find_file(jar hunch-speculation.jar PATHS ${Hunch_DIR}/../../../share/hunch REQUIRED NO_DEFAULT_PATH)
else()
  set(jar ${PROJECT_BINARY_DIR}/share/hunch/hunch-speculation.jar)
endif()

# With no line numbers in the runtime, traces and reports charge it to the line of Scheme that called it.
find_package(Java 17 REQUIRED COMPONENTS Development)
file(GLOB runtime CONFIGURE_DEPENDS runtime/scheme/*.java)
add_custom_command(OUTPUT RuntimeClasses.cpp
                   COMMAND ${CMAKE_COMMAND} -E rm -rf classes
                   COMMAND ${Java_JAVAC_EXECUTABLE} --release 9 -XDstringConcat=inline -g:none -Xlint:all -Werror
                           -cp ${jar} -d classes ${runtime}
                   COMMAND ${CMAKE_COMMAND} -DCLASSES=classes/scheme -DOUTPUT=RuntimeClasses.cpp
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedRuntime.cmake
                   DEPENDS ${runtime} ${jar} EmbedRuntime.cmake VERBATIM)

add_executable(hunch-scheme Analyze.cpp Emitter.cpp ExpandBindings.cpp ExpandControl.cpp Expander.cpp Globals.cpp
                            Interpreter.cpp Main.cpp Primitives.cpp Reader.cpp RuntimeClasses.cpp Unit.cpp)
target_compile_features(hunch-scheme PRIVATE cxx_std_20)
target_link_libraries(hunch-scheme PRIVATE Hunch::hunch)
