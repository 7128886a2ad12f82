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

# Each of these fills every core by itself.
function(add_lit_test name)
  add_test(NAME ${name}
           COMMAND ${HUNCH_LIT} --succinct --verbose --no-progress-bar --xunit-xml-output ${results}/${name}.xml
                   -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${llvm_tools} ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES RUN_SERIAL ON TIMEOUT 1800)
endfunction()

function(add_program_test name environment)
  add_test(NAME ${name}
           COMMAND hunch test --hotspot --stderr --stats "compilations.bailouts == 0" --timeout 90
                   --junit ${results}/${name}.xml --work ${CMAKE_CURRENT_BINARY_DIR}/programs ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES RUN_SERIAL ON TIMEOUT 1800 ENVIRONMENT "${environment}")
endfunction()

add_lit_test(lit test/lit)
add_program_test(programs "" --min-guard-coverage 95 test/programs)

# On the other JDKs: the platform's tests, every program by default and with forced traps, and in all modes those that
# JDK 17 cannot run.
set(HUNCH_TEST_JDKS "" CACHE STRING "Further JDKs to test on, each as VERSION=HOME")
foreach(entry IN LISTS HUNCH_TEST_JDKS)
  string(REGEX MATCH "^([0-9]+)=(.*)" _ "${entry}")
  set(name jdk${CMAKE_MATCH_1})
  set(home "${CMAKE_MATCH_2}")
  add_lit_test(${name}.lit "-Djdk=${home}" test/lit/jdk test/lit/tools)
  add_program_test(${name}.programs "JAVA_HOME=${home}" -m default -m fail-guards test/programs)
  add_program_test(${name}.features "JAVA_HOME=${home}" --min-guard-coverage 75 test/programs/later)
endforeach()

add_test(NAME generated COMMAND hunch fuzz --seed 1 --count 1000000 --seconds 60 --save generated)
set_tests_properties(generated PROPERTIES RUN_SERIAL ON TIMEOUT 1800)
