#pragma once

#include "bytecode/Code.h"
#include "bytecode/ConstantPool.h"

namespace hunch::bytecode {

/// The slots on the stack at each bci and at the end of the code, or -1 where control does not arrive. The instructions
/// must decode. It forgives underflow and uneven merges, so that ill-typed code can still be written.
std::vector<int> findStackDepths(const Code& code, const ConstantPool& pool);

} // namespace hunch::bytecode
