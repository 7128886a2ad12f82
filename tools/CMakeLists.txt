add_subdirectory(hunch)
