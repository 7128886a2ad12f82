# As an embedder has it: the shared library and the public headers alone.
set_target_properties(api_test PROPERTIES LINK_LIBRARIES "Hunch::hunch;GTest::gmock_main")
