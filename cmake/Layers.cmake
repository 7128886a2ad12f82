# Makes the current folder of lib/ the static library hunch_<name>. USES names the layers that it stands on, and LINKS
# the third-party targets that stay private to it. PRECOMPILED names a larger set of headers than the standard one.
function(hunch_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "PRECOMPILED" "USES;LINKS")
  if(NOT LAYER_PRECOMPILED)
    set(LAYER_PRECOMPILED standard_headers)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(hunch_${name} STATIC ${sources})
  target_include_directories(hunch_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  target_precompile_headers(hunch_${name} REUSE_FROM ${LAYER_PRECOMPILED})
  list(TRANSFORM LAYER_USES PREPEND hunch_)
  target_link_libraries(hunch_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_LINKS})
endfunction()
