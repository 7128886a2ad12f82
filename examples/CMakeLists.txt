add_subdirectory(lox)
add_subdirectory(plugin)
add_subdirectory(scheme)
add_subdirectory(tiny)
