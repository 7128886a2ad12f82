include(${PROJECT_SOURCE_DIR}/cmake/Llvm.cmake)
hunch_layer(ir USES runtime)
target_link_libraries(hunch_ir PUBLIC hunch_llvm_support)
