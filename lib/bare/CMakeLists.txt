find_library(HUNCH_LIBGMP gmp REQUIRED)

hunch_layer(bare USES tiering LINKS ${HUNCH_LIBGMP})

# Library.hasm becomes a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Library.hasm)
file(READ Library.hasm library)
file(CONFIGURE OUTPUT Library.inc CONTENT "R\"hasm(@library@)hasm\"\n" @ONLY)
target_include_directories(hunch_bare PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Compiles the Java under `folder`, and puts its classes inside the engine as `function`. More arguments are for the
# custom command, which runs in a folder that has them as `classes`.
find_package(Java 17 REQUIRED COMPONENTS Development)
function(hunch_embed_classes folder function omitted)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.java)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${function})
  file(MAKE_DIRECTORY ${work})
  add_custom_command(OUTPUT ${work}.cpp
                     COMMAND ${CMAKE_COMMAND} -E rm -rf classes
                     COMMAND ${Java_JAVAC_EXECUTABLE} --release 8 -Xlint:all -Werror -d classes ${sources}
                     COMMAND ${CMAKE_COMMAND} -E chdir classes ${CMAKE_COMMAND} -DOUTPUT=${work}.cpp -DFUNCTION=${function}
                             -DOMITTED=${omitted} -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedClasses.cmake
                     ${ARGN}
                     DEPENDS ${sources} EmbedClasses.cmake
                     WORKING_DIRECTORY ${work} VERBATIM)
  target_sources(hunch_bare PRIVATE ${work}.cpp)
endfunction()

hunch_embed_classes(library libraryClasses ^$)

# The package `hunch` is also a jar, for any JVM. Its annotations and its stand-in for coroutines are only there.
set(jar ${PROJECT_BINARY_DIR}/share/hunch/hunch-speculation.jar)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/hunch)
hunch_embed_classes(java speculationClasses "CoroutineThread|Speculation[$][^A]"
                    COMMAND ${Java_JAR_EXECUTABLE} cf ${jar} -C classes hunch BYPRODUCTS ${jar})
