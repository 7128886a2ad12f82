add_subdirectory(lox)
add_subdirectory(plugin)
add_subdirectory(tiny)
