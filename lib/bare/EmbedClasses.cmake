# Run with -P in the folder of the compiled classes. Writes OUTPUT, which defines the FUNCTION that EmbeddedClasses.h
# declares. It leaves out the classes that match the pattern OMITTED.
set(text "#include \"bare/EmbeddedClasses.h\"\n")
string(APPEND text "std::vector<hunch::bytecode::AssembledClass> hunch::bare::${FUNCTION}() { return {\n")
file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_BINARY_DIR} *.class)
list(FILTER files EXCLUDE REGEX "${OMITTED}")
foreach(file IN LISTS files)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(REGEX REPLACE "[.]class$" "" name ${file})
  string(APPEND text "{\"${name}\", {${bytes}}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}}; }\n")
