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
  /// The local that the object was loaded from, if every way to the instruction passes that load.
  std::optional<uint32_t> local;
};

struct Receivers {
  std::vector<ReceiverUse> uses;
  /// Whether an instruction may run twice in one call: there is a backward branch or a handler.
  bool mayRepeat = false;
  bool writesFirstLocal = false;
};

/// A glance at verified code, far cheaper than its flow analysis.
Receivers findReceivers(const Code& code, const ConstantPool& pool);

/// The names of the fields that a constructor stores only in `this`, and at most once in any run of it. Sorted.
std::vector<std::string_view> findFieldsStoredOnce(const Code& constructor, const ClassFile& file);

} // namespace hunch::bytecode
