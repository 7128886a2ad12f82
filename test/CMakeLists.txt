find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

# Each suite leaves a JUnit file here under its own name, from which tools/dev counts the cases.
set(results ${CMAKE_CURRENT_BINARY_DIR}/results)
file(MAKE_DIRECTORY ${results})

hunch_precompile(test_headers HEADERS <gmock/gmock.h> LINKS GTest::gmock)

# One executable for each folder of test/unit, linked to the layer of the same name unless the folder says otherwise.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true unit/*)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME layer)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${layer}_test ${sources})
  target_link_libraries(${layer}_test PRIVATE hunch_${layer} GTest::gmock_main rapidcheck)
  target_precompile_headers(${layer}_test REUSE_FROM test_headers)
  target_compile_options(${layer}_test PRIVATE -fPIC) # As the headers were compiled.
  include(${folder}/Extra.cmake OPTIONAL)
  add_test(NAME unit.${layer} COMMAND ${layer}_test --gtest_output=xml:${results}/unit.${layer}.xml)
  set_tests_properties(unit.${layer} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

add_subdirectory(fuzz)
add_subdirectory(plugins)

find_program(HUNCH_FILECHECK FileCheck HINTS /usr/lib/llvm-22/bin ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
cmake_path(GET HUNCH_FILECHECK PARENT_PATH llvm_tools)
find_program(HUNCH_LIT NAMES lit lit-22 llvm-lit HINTS ${llvm_tools} REQUIRED)

add_test(NAME lit
         COMMAND ${HUNCH_LIT} --succinct --verbose --no-progress-bar --xunit-xml-output ${results}/lit.xml
                 -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${llvm_tools} ${CMAKE_CURRENT_SOURCE_DIR}/lit)

add_test(NAME programs
         COMMAND hunch test --hotspot --stderr --stats "compilations.bailouts == 0" --min-guard-coverage 95 --timeout 90
                 --junit ${results}/programs.xml --work ${CMAKE_CURRENT_BINARY_DIR}/programs test/programs
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_test(NAME generated COMMAND hunch fuzz --seed 1 --count 1000000 --seconds 60 --save generated)

# Each fills every core by itself.
set_tests_properties(lit programs generated PROPERTIES RUN_SERIAL ON TIMEOUT 1800)
