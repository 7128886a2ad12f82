#pragma once

#include "bytecode/ClassFile.h"

#include <map>

namespace hunch::bytecode {

/// A slot that a frame of StackMapTable declares to hold a class or an array class.
struct DeclaredReference {
  uint32_t slot;
  uint32_t dimensions;
};

struct DeclaredFrame {
  std::vector<DeclaredReference> locals;
  std::vector<DeclaredReference> stack;
};

/// By bci.
using DeclaredFrames = std::map<uint32_t, DeclaredFrame>;

/// Empty if the method's table is absent, malformed or huge. Nothing is checked against the code.
DeclaredFrames readDeclaredFrames(const ClassFile& classFile, const MethodInfo& method);

} // namespace hunch::bytecode
