add_library(wrong_passes MODULE WrongPasses.cpp)
add_library(other_compilers MODULE OtherCompilers.cpp)
target_link_libraries(wrong_passes PRIVATE Hunch::plugin)
target_link_libraries(other_compilers PRIVATE Hunch::plugin)
