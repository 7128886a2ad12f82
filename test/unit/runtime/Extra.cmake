# The bare platform supplies the root classes and an interpreter to construct exceptions with.
target_link_libraries(runtime_test PRIVATE hunch_bare)
