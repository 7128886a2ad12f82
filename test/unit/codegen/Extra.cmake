# The bare platform supplies classes, and both compilers come with it.
target_link_libraries(codegen_test PRIVATE hunch_bare)
