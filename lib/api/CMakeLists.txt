hunch_layer(api USES jdk bare)

# The whole engine, under the name and with the symbols that the JDK expects of a VM.
function(add_jvm_library target folder)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/libjvm.map)
  add_library(${target} SHARED $<TARGET_OBJECTS:hunch_api>)
  target_link_libraries(${target} PRIVATE hunch_api)
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--undefined-glob=JNI_*
                      LINKER:--undefined-glob=JVM_* LINKER:--no-undefined,--gc-sections,--as-needed,-Bsymbolic
                      LINKER:-z,pack-relative-relocs)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME jvm LIBRARY_OUTPUT_DIRECTORY ${folder} LINK_DEPENDS ${exports}
                        LINKER_LANGUAGE CXX)
endfunction()

add_jvm_library(jvm ${PROJECT_BINARY_DIR}/lib/hunch)
