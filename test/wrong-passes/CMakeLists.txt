# A second `hunch`, in a tree of its own, whose libjvm.so also holds the wrong passes.
add_jvm_library(wrong_jvm ${CMAKE_CURRENT_BINARY_DIR}/lib/hunch)
target_sources(wrong_jvm PRIVATE WrongPasses.cpp)

set(wrong_hunch ${CMAKE_CURRENT_BINARY_DIR}/bin/hunch)
add_custom_command(OUTPUT ${wrong_hunch} COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:hunch> ${wrong_hunch} DEPENDS hunch)
add_custom_target(wrong_hunch ALL DEPENDS ${wrong_hunch} wrong_jvm)
