# An ordinary build only compiles the targets, which keeps them from rotting. `run` links them, in a tree of its own.
option(HUNCH_LINK_FUZZERS "Link the libFuzzer targets" OFF)

foreach(name IN ITEMS Assembler Reader Verifier)
  string(TOLOWER ${name}_fuzzer target)
  if(HUNCH_LINK_FUZZERS)
    add_executable(${target} ${name}Fuzzer.cpp)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${target} OBJECT ${name}Fuzzer.cpp)
  endif()
  target_link_libraries(${target} PRIVATE hunch_bytecode)
endforeach()
