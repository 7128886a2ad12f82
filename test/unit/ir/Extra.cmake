# A graph belongs to a method, which the bare platform loads from assembled text.
target_link_libraries(ir_test PRIVATE hunch_bare)
