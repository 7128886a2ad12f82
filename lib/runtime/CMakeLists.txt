find_package(Threads REQUIRED)
hunch_layer(runtime USES bytecode heap LINKS Threads::Threads)
target_link_libraries(hunch_runtime PUBLIC hunch_llvm_support)
