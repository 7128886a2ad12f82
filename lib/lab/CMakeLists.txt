include(${PROJECT_SOURCE_DIR}/cmake/Llvm.cmake)
find_package(nlohmann_json CONFIG REQUIRED)

hunch_layer(lab USES bytecode LINKS hunch_llvm_support nlohmann_json::nlohmann_json)
