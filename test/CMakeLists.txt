find_package(GTest CONFIG REQUIRED)

# One executable for each folder of test/unit, linked to the layer of the same name unless the folder says otherwise.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true unit/*)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME layer)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${layer}_test ${sources})
  target_link_libraries(${layer}_test PRIVATE hunch_${layer} GTest::gmock_main)
  include(${folder}/Extra.cmake OPTIONAL)
  add_test(NAME unit.${layer} COMMAND ${layer}_test)
endforeach()
