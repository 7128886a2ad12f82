include(${PROJECT_SOURCE_DIR}/cmake/Llvm.cmake)
hunch_layer(codegen USES runtime)
target_link_libraries(hunch_codegen PUBLIC hunch_llvm_support)
