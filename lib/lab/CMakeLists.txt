include(${PROJECT_SOURCE_DIR}/cmake/Llvm.cmake)
find_package(nlohmann_json CONFIG REQUIRED)

hunch_layer(lab USES bytecode LINKS hunch_llvm_support nlohmann_json::nlohmann_json)

# What `hunch bench` and `hunch report` read from share/hunch.
set(share ${PROJECT_BINARY_DIR}/share/hunch)
find_file(HUNCH_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)
file(GLOB assets CONFIGURE_DEPENDS report/page/*)
foreach(asset IN LISTS assets HUNCH_CHART_JS)
  cmake_path(GET asset FILENAME name)
  configure_file(${asset} ${share}/report/${name} COPYONLY)
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/FlameGraph.cmake)
hunch_bundle_flame_graph(${CMAKE_CURRENT_SOURCE_DIR}/report/npm ${share}/report)

find_package(Java 17 REQUIRED COMPONENTS Development)
set(driver ${CMAKE_CURRENT_SOURCE_DIR}/java/hunch/bench/Repeat.java)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(OUTPUT ${share}/hunch-bench.jar
                   COMMAND ${Java_JAVAC_EXECUTABLE} --release 8 -Xlint:all -Werror -d . ${driver}
                   COMMAND ${Java_JAR_EXECUTABLE} cf ${share}/hunch-bench.jar hunch
                   DEPENDS ${driver}
                   WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/classes VERBATIM)
target_sources(hunch_lab PRIVATE ${share}/hunch-bench.jar)
