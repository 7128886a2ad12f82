hunch_layer(bare USES tiering)

# Library.hasm becomes a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Library.hasm)
file(READ Library.hasm library)
file(CONFIGURE OUTPUT Library.inc CONTENT "R\"hasm(@library@)hasm\"\n" @ONLY)
target_include_directories(hunch_bare PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The package `hunch` is written once, in Java: as a jar for any JVM, and as bytes inside the engine.
find_package(Java 17 REQUIRED COMPONENTS Development)
file(GLOB sources CONFIGURE_DEPENDS java/hunch/*.java)
set(jar ${PROJECT_BINARY_DIR}/share/hunch/hunch-speculation.jar)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/SpeculationClasses.cpp)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/classes ${PROJECT_BINARY_DIR}/share/hunch)
add_custom_command(OUTPUT ${jar} ${embedded}
                   COMMAND ${Java_JAVAC_EXECUTABLE} --release 8 -Xlint:all -Werror -d . ${sources}
                   COMMAND ${Java_JAR_EXECUTABLE} cf ${jar} hunch
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedClasses.cmake
                   DEPENDS ${sources} EmbedClasses.cmake
                   WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/classes VERBATIM)
target_sources(hunch_bare PRIVATE ${embedded})
