// Any bytes give an error or a class, all of which can be looked at.

#include "bytecode/Assembler.h"
#include "bytecode/ClassFile.h"

using namespace hunch::bytecode;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto file = readClassFile({data, data + size});
  if (!file) return 0;
  for (const MethodInfo& method : file->methods) file->hasAnnotation(method, "LAbsent;");
  static_cast<void>(disassemble(file->bytes));
  return 0;
}
