find_package(nlohmann_json CONFIG REQUIRED)
target_link_libraries(support_test PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(support_test PRIVATE HUNCH_OPTIONS_PAGE="${PROJECT_SOURCE_DIR}/docs/options.md")
