#pragma once

#include "bytecode/Code.h"
#include "bytecode/ConstantPool.h"
#include "bytecode/Instruction.h"

#include <optional>
#include <vector>

namespace hunch::bytecode {

struct ClassFile;

/// A `putfield`, or a call with a receiver.
struct ReceiverUse {
  Instruction instruction;
  /// The local that the object was loaded from, if that is the same on every way to the instruction.
  std::optional<uint32_t> local;
  /// Whether it may run twice in one call: it stands in a loop, or the method has a handler.
  bool mayRepeat = false;
};

struct Receivers {
  std::vector<ReceiverUse> uses;
  bool writesFirstLocal = false;
};

/// A glance at verified code, far cheaper than its flow analysis.
Receivers findReceivers(const Code& code, const ConstantPool& pool);

/// The names of the fields that a constructor stores only in `this`, and at most once in any run of it. Sorted.
std::vector<std::string_view> findFieldsStoredOnce(const Code& constructor, const ClassFile& file);

} // namespace hunch::bytecode
