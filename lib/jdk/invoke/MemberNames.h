#pragma once

#include "bytecode/ConstantPool.h"
#include "bytecode/Opcodes.h"
#include "jdk/Guest.h"

namespace hunch::jdk {

/// Makes a java.lang.invoke.MemberName stand for a method, called as reflection would call it. Never collects.
void initializeMemberName(Object* member, Method& method);

/// The instruction that calls a method as a handle of this kind does.
bytecode::Opcode opcodeOf(bytecode::ReferenceKind kind);

} // namespace hunch::jdk
