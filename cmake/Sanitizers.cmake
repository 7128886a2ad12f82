set(HUNCH_SANITIZE "" CACHE STRING "What to pass to -fsanitize")
if(NOT HUNCH_SANITIZE)
  return()
endif()

# A shared runtime serves `hunch`, libjvm.so and the JDK's launcher alike.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir OUTPUT_VARIABLE resources
                OUTPUT_STRIP_TRAILING_WHITESPACE)
add_link_options(-fsanitize=${HUNCH_SANITIZE} -shared-libsan LINKER:-rpath,${resources}/lib/linux)
# Frames must stay on the real stack, which the VM measures and walks.
add_compile_options(-fsanitize=${HUNCH_SANITIZE} -fno-sanitize-recover=all -fsanitize-address-use-after-return=never
                    -Wno-unused-command-line-argument)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -gdwarf-4 -DNDEBUG")
