// Any text gives an error or classes, and a class's disassembly assembles to a class with the same disassembly.

#include "bytecode/Assembler.h"

using namespace hunch::bytecode;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto assembly = assemble({reinterpret_cast<const char*>(data), size}, "Fuzz.hasm");
  if (!assembly) return 0;
  for (const AssembledClass& assembled : assembly->classes) {
    const auto text = disassemble(assembled.bytes);
    if (!text) continue; // An explicit .limit lets bad operands through.
    const auto again = assemble(*text, "Fuzz.hasm");
    HUNCH_CHECK(again, again.error().message + " in\n" + *text);
    HUNCH_CHECK(*disassemble(again->classes[0].bytes) == *text, *text);
  }
  return 0;
}
