hunch_layer(api USES jdk bare LINKS ${HUNCH_LIBFFI})
target_include_directories(hunch_api PRIVATE ${PROJECT_SOURCE_DIR}/include)

# The whole engine, under the name that the JDK expects of a VM. It is also the library behind include/hunch.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/libjvm.map)
add_library(jvm SHARED $<TARGET_OBJECTS:hunch_api>)
add_library(Hunch::hunch ALIAS jvm)
target_link_libraries(jvm PRIVATE hunch_api)
target_include_directories(jvm INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(jvm INTERFACE cxx_std_17)
target_link_options(jvm PRIVATE LINKER:--version-script=${exports} LINKER:--undefined-glob=JNI_*
                    LINKER:--undefined-glob=JVM_* LINKER:--no-undefined,--gc-sections,--as-needed,-Bsymbolic
                    LINKER:-z,pack-relative-relocs)
set_target_properties(jvm PROPERTIES EXPORT_NAME hunch LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hunch
                      LINK_DEPENDS ${exports} LINKER_LANGUAGE CXX)

# What a plugin links: the same library, with the headers of its inside.
add_library(hunch_plugin INTERFACE)
add_library(Hunch::plugin ALIAS hunch_plugin)
set_target_properties(hunch_plugin PROPERTIES EXPORT_NAME plugin)
target_include_directories(hunch_plugin INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/lib>
                           $<INSTALL_INTERFACE:include/hunch-internal>)
target_link_libraries(hunch_plugin INTERFACE jvm $<BUILD_INTERFACE:hunch_llvm_support>)
target_compile_definitions(hunch_plugin INTERFACE HUNCH_VERSION="${PROJECT_VERSION}")
target_compile_features(hunch_plugin INTERFACE cxx_std_20)
