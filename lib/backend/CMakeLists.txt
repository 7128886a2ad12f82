hunch_precompile(llvm_headers HEADERS <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> LINKS hunch_llvm_support)
hunch_layer(backend USES ir LINKS hunch_llvm_jit PRECOMPILED llvm_headers)
