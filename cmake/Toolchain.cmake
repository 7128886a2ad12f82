if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "Hunch needs clang 22: its interpreter relies on musttail and preserve_none.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -gdwarf-4 -DNDEBUG")

find_program(CCACHE ccache)
if(CCACHE)
  # These let a checkout in any folder, under any locale, find the same entries. Precompiled.cmake explains the last two.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env -u LC_ALL -u LC_CTYPE -u LC_MESSAGES LANG=C.UTF-8
      CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros
      CCACHE_IGNOREOPTIONS=-Xclang=-include* CCACHE_PCH_EXTSUM=1 ${CCACHE})
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

# Guest objects are raw memory that is read under many types, hence no strict aliasing.
add_compile_options(-Wall -Wextra -Werror -Wno-unused-parameter -Wno-missing-designated-field-initializers
                    -Wno-missing-field-initializers -Wno-invalid-offsetof -fno-strict-aliasing)
# The profiler follows rbp from the VM's code to the guest's frames. A function that calls nothing, as most bytecode
# handlers do, makes no frame and only leaves the register alone.
add_compile_options(-fno-omit-frame-pointer -momit-leaf-frame-pointer -mreserve-frame-pointer-reg)
# libjvm.so exports its functions for plugins to call, never to replace.
add_compile_options(-fno-semantic-interposition)
# An AOTCache knows the build that wrote it by its id.
add_link_options(-fuse-ld=lld-22 LINKER:--build-id)
