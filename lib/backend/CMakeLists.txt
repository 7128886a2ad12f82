hunch_layer(backend USES ir LINKS hunch_llvm_jit)
