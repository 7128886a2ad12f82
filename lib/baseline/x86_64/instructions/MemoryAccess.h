#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// Fields and array elements. Loads need no fence for `volatile`: x86-64 keeps their order.
class MemoryAccess : Part {
public:
  using Part::Part;

  void compileFieldAccess(const Instruction& instruction);
  void compileElementLoad(BasicType type);
  void compileElementStore(BasicType type);
  void compileArrayLength();

  // These take an exit if the check fails.
  Reg64 nonNullAt(size_t depth);
  void checkInitialized(const Class& type);

  // For these, memory whose base is a register is in the heap, and any other is a static field.
  /// Pushes the value, perhaps in the `reusable` register.
  void load(const Memory& memory, BasicType type, std::optional<Reg64> reusable);
  /// Puts the value on top where `store` can take it from with no further register.
  void prepareStore(BasicType type);
  /// Stores the value on top, which stays there. Keeps rax.
  void store(const Memory& memory, BasicType type, bool isVolatile);

private:
  void storeBits(const Memory& memory, BasicType type);
  Memory checkElement(size_t arrayDepth, BasicType type);
  void checkElementType();
  /// Leaves it to the interpreter to overwrite a stable value.
  void checkUnset(const Memory& memory, BasicType type);
};

} // namespace hunch::baseline
