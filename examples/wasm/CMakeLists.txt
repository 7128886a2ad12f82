# The jar has hunch.Speculation in it, so that it runs on any JVM as it is.
find_package(Java 17 REQUIRED COMPONENTS Development)
set(jar ${PROJECT_BINARY_DIR}/share/hunch/hunch-wasm.jar)
file(GLOB sources CONFIGURE_DEPENDS src/wasm/*.java)
list(APPEND sources ${PROJECT_SOURCE_DIR}/lib/bare/java/hunch/Speculation.java)
# The last option only quiets javac's warning about sun.misc.Unsafe.
add_custom_command(OUTPUT ${jar}
                   COMMAND ${CMAKE_COMMAND} -E rm -rf classes
                   COMMAND ${Java_JAVAC_EXECUTABLE} -source 17 -target 17 -XDstringConcat=inline -Xlint:all,-options -Werror
                           -d classes ${sources} -XDignore.symbol.file
                   COMMAND ${Java_JAR_EXECUTABLE} --create --no-compress --file ${jar} --main-class wasm.Main -C classes .
                   DEPENDS ${sources} VERBATIM)
add_custom_target(hunch-wasm ALL DEPENDS ${jar})
