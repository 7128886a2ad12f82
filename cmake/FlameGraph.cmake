# Puts d3-flame-graph and the parts of d3 that it needs into one script in `folder`. Debian does not package it, so npm
# fetches the versions of the lock file, once for each build folder. Where that fails, the rest of Hunch still builds.
function(hunch_bundle_flame_graph manifest_folder folder)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/npm)
  set(lock ${manifest_folder}/package-lock.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lock})
  if(NOT ${lock} IS_NEWER_THAN ${folder}/d3-flamegraph.LICENSE)
    return()
  endif()

  file(COPY ${manifest_folder}/package.json ${lock} DESTINATION ${work})
  execute_process(COMMAND npm ci --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
                  WORKING_DIRECTORY ${work} OUTPUT_QUIET RESULT_VARIABLE failure)
  if(failure)
    message(WARNING "`npm ci` failed (${failure}), so the page of `hunch report` will have no flame graph")
    file(TOUCH ${folder}/d3-flamegraph.js ${folder}/d3-flamegraph.css)
    return()
  endif()

  # Each comes after those that it uses.
  set(modules array color dispatch ease format hierarchy interpolate selection time time-format scale timer transition)
  list(TRANSFORM modules REPLACE "(.+)" "d3-\\1/dist/d3-\\1.min.js")
  set(bundle "")
  foreach(script IN LISTS modules ITEMS d3-flame-graph/dist/d3-flamegraph.umd.min.js)
    file(READ ${work}/node_modules/${script} text)
    string(APPEND bundle "${text};\n")
  endforeach()
  file(COPY ${work}/node_modules/d3-flame-graph/dist/d3-flamegraph.css DESTINATION ${folder})
  file(WRITE ${folder}/d3-flamegraph.js "${bundle}")
  file(COPY_FILE ${work}/node_modules/d3-flame-graph/LICENSE ${folder}/d3-flamegraph.LICENSE)
endfunction()
