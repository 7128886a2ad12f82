include(${PROJECT_SOURCE_DIR}/cmake/Llvm.cmake)
find_package(fmt CONFIG REQUIRED GLOBAL)
find_package(spdlog CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

hunch_layer(support LINKS hunch_llvm_support spdlog::spdlog nlohmann_json::nlohmann_json)
# Every layer words its messages with fmt.
target_link_libraries(hunch_support PUBLIC fmt::fmt)
