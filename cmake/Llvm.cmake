include_guard(GLOBAL)

set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# The containers and generic algorithms alone.
add_library(hunch_llvm_support INTERFACE)
target_include_directories(hunch_llvm_support SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(hunch_llvm_support INTERFACE LLVMSupport)

# Static libraries: the shared LLVM takes three times as long to start.
add_library(hunch_llvm_jit INTERFACE)
target_link_libraries(hunch_llvm_jit INTERFACE LLVMOrcJIT LLVMPasses LLVMX86CodeGen LLVMX86Desc LLVMX86Info
                                                LLVMX86Disassembler LLVMMCDisassembler)
