#pragma once

#include "bytecode/Instruction.h"
#include "bytecode/MethodFlow.h"

#include <functional>

namespace hunch::bytecode {

/// A set of facts about where a reference may have come from. The caller gives the bits their meaning.
using Marks = uint64_t;

/// Is given the marks of the slots that an instruction pops, deepest first, and returns those of what it pushes.
using MarkRule = std::function<Marks(const Instruction&, std::span<const Marks> popped)>;

/// Follows marks through a method's locals and operand stack, from the instructions that make references to those that
/// use them. `rule` meets every reachable instruction that does more than move a value, at last with all its marks.
/// `arguments` has those of the first locals. Returns those of the locals and the operands before the instruction at
/// `probe`, if one is given and reached.
std::vector<Marks> followMarks(const Code& code, const ConstantPool& pool, const MethodFlow& flow,
                               std::span<const Marks> arguments, const MarkRule& rule,
                               std::optional<uint32_t> probe = {});

} // namespace hunch::bytecode
