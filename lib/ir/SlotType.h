#pragma once

#include "bytecode/MethodFlow.h"
#include "ir/Op.h"

namespace hunch::ir {

/// Void for a dead slot.
constexpr Type typeOf(bytecode::SlotKind kind) {
  constexpr Type kTypes[] = {Type::Void, Type::Int, Type::Float, Type::Long, Type::Double, Type::Ref};
  return kTypes[static_cast<size_t>(kind)];
}

} // namespace hunch::ir
