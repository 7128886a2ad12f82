# Makes the current folder of lib/ the static library hunch_<name>. USES names the layers that it stands on, and LINKS
# the third-party targets that stay private to it.
function(hunch_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(hunch_${name} STATIC ${sources})
  target_include_directories(hunch_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  list(TRANSFORM LAYER_USES PREPEND hunch_)
  target_link_libraries(hunch_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_LINKS})
endfunction()
