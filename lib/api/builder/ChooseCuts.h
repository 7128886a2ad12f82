#pragma once

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"

namespace hunch::api {

/// The bci at which each part of a long method starts, from that of the first instruction on. `depths` is as
/// findStackDepths gives it. A part is too long if the stack is never empty within reach.
std::vector<uint32_t> chooseCuts(const bytecode::Code& code, std::span<const bytecode::Instruction> instructions,
                                 std::span<const int> depths);

} // namespace hunch::api
