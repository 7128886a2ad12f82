# Run with -P in the folder of the compiled classes. Writes OUTPUT, which defines what SpeculationClasses.h declares.
set(text "#include \"bare/SpeculationClasses.h\"\n")
string(APPEND text "std::vector<hunch::bytecode::AssembledClass> hunch::bare::speculationClasses() { return {\n")
foreach(name hunch/Speculation hunch/Speculation$Assumption hunch/Coroutine hunch/ControlFlowException)
  file(READ ${name}.class bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(APPEND text "{\"${name}\", {${bytes}}},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}}; }\n")
