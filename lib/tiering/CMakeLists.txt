hunch_layer(tiering USES baseline optimizer backend draft deopt)
target_link_libraries(hunch_tiering PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(hunch_tiering PRIVATE HUNCH_VERSION="${PROJECT_VERSION}")
