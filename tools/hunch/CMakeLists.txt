find_package(CLI11 CONFIG REQUIRED)

# The engine is in libjvm.so. This links only the few files that it needs, so that it starts at once.
add_executable(hunch Assembly.cpp LabCommands.cpp Main.cpp Run.cpp)
target_link_libraries(hunch PRIVATE hunch_jdk hunch_fuzz CLI11::CLI11 ${CMAKE_DL_LIBS})
target_link_options(hunch PRIVATE LINKER:--gc-sections,--as-needed)
target_compile_definitions(hunch PRIVATE HUNCH_VERSION="${PROJECT_VERSION}")
add_dependencies(hunch jvm)
