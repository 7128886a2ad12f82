include(${PROJECT_SOURCE_DIR}/cmake/Llvm.cmake)
hunch_layer(baseline USES interpreter LINKS hunch_llvm_support)
