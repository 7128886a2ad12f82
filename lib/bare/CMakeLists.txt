hunch_layer(bare USES tiering)

# Library.hasm becomes a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Library.hasm)
file(READ Library.hasm library)
file(CONFIGURE OUTPUT Library.inc CONTENT "R\"hasm(@library@)hasm\"\n" @ONLY)
target_include_directories(hunch_bare PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
