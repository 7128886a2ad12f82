# Parsing library headers is half the cost of a typical file, to the compiler and to clang-tidy alike.
add_custom_target(precompiled_headers)

# A precompiled header would tie ccache's entries to one checkout, in two ways. CMake names the header's text by an
# absolute path, so that argument is spelled as one word, which ccache is told to ignore. The compiled form holds such
# paths too, so ccache hashes a .sum file in its place. Neither hides a change: ccache still reads every header.
set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE> -Xclang=-include<PCH_HEADER>)

# Makes NAME a set of headers for `target_precompile_headers(... REUSE_FROM NAME)`.
function(hunch_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 SET "" "" "HEADERS;LINKS")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${name} OBJECT ${source})
  target_precompile_headers(${name} PRIVATE ${HUNCH_STANDARD_HEADERS} ${SET_HEADERS})
  target_link_libraries(${name} PRIVATE ${SET_LINKS})
  add_dependencies(precompiled_headers ${name})
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx.pch.sum "${name}\n")
endfunction()

set(HUNCH_STANDARD_HEADERS
    <algorithm> <array> <atomic> <bit> <chrono> <cmath> <condition_variable> <cstring> <deque> <filesystem> <functional>
    <map> <memory> <mutex> <optional> <ranges> <set> <span> <string> <string_view> <thread> <unordered_map>
    <unordered_set> <utility> <variant> <vector>)
hunch_precompile(standard_headers)
