#pragma once

#include "bytecode/ConstantPool.h"
#include "bytecode/Instruction.h"
#include "runtime/Value.h"

#include <optional>

namespace hunch::runtime {

struct NumberConstant {
  BasicType type;
  Value value;
};

/// What the instruction pushes, if that is a number which needs no resolution.
inline std::optional<NumberConstant> numberConstantOf(const bytecode::Instruction& instruction,
                                                      const bytecode::ConstantPool& pool) {
  using enum bytecode::Opcode;
  using bytecode::ConstantTag;
  switch (instruction.opcode) {
  case Sipush: return {{BasicType::Int, instruction.operand}};
  case Lconst0: return {{BasicType::Long, int64_t{0}}};
  case Lconst1: return {{BasicType::Long, int64_t{1}}};
  case Fconst0: return {{BasicType::Float, 0.0F}};
  case Fconst1: return {{BasicType::Float, 1.0F}};
  case Fconst2: return {{BasicType::Float, 2.0F}};
  case Dconst0: return {{BasicType::Double, 0.0}};
  case Dconst1: return {{BasicType::Double, 1.0}};
  case Ldc: break;
  default: return std::nullopt;
  }
  switch (pool.tag(instruction.operand)) {
  case ConstantTag::Integer: return {{BasicType::Int, pool.intValue(instruction.operand)}};
  case ConstantTag::Long: return {{BasicType::Long, pool.longValue(instruction.operand)}};
  case ConstantTag::Float: return {{BasicType::Float, pool.floatValue(instruction.operand)}};
  case ConstantTag::Double: return {{BasicType::Double, pool.doubleValue(instruction.operand)}};
  default: return std::nullopt;
  }
}

} // namespace hunch::runtime
