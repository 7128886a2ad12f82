hunch_layer(api USES jdk bare)

# The whole engine, under the name and with the symbols that the JDK expects of a VM.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/libjvm.map)
add_library(jvm SHARED $<TARGET_OBJECTS:hunch_api>)
target_link_libraries(jvm PRIVATE hunch_api)
target_link_options(jvm PRIVATE LINKER:--version-script=${exports} LINKER:--undefined-glob=JNI_*
                    LINKER:--undefined-glob=JVM_* LINKER:--no-undefined,--gc-sections,--as-needed,-Bsymbolic
                    LINKER:-z,pack-relative-relocs)
set_target_properties(jvm PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hunch LINK_DEPENDS ${exports}
                      LINKER_LANGUAGE CXX)
