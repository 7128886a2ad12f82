# find_package(Hunch) gives Hunch::hunch. With COMPONENTS plugin, it also finds what Hunch::plugin needs: the IR is
# made of LLVM's containers.
include(${CMAKE_CURRENT_LIST_DIR}/HunchTargets.cmake)

if(plugin IN_LIST Hunch_FIND_COMPONENTS)
  include(CMakeFindDependencyMacro)
  enable_language(C) # LLVM's package tests C libraries.
  find_dependency(LLVM 22.1 CONFIG HINTS /usr/lib/llvm-22)
  target_include_directories(Hunch::plugin INTERFACE ${LLVM_INCLUDE_DIRS})
  target_link_libraries(Hunch::plugin INTERFACE LLVMSupport)
endif()
