# The bare platform supplies methods with profiles.
target_link_libraries(tiering_test PRIVATE hunch_bare)
