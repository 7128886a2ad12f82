#pragma once

#include "bytecode/Opcodes.h"
#include "profile/SavedProfile.h"

#include <functional>

// Moves counts between a method's profile and its saved form. The caller keeps the classes alive.
namespace hunch::profile {

/// With the versions that were made for its calls.
SavedMethod capture(runtime::MethodVersion& version, const std::function<Outcome(runtime::MethodVersion&)>& outcomeOf);

/// Whether it was saved from such bytecode, as far as its name and size tell.
bool describes(const SavedMethod& saved, const runtime::Method& method);

/// Adds all but the classes and those versions to what the profile has.
void addCounts(runtime::MethodVersion& version, const SavedMethod& saved);
/// Does nothing unless the instruction records classes, and an object can have this one.
void addClassCount(runtime::MethodVersion& version, uint32_t bci, const runtime::Class& type, uint64_t count);

/// The instruction at `bci`, if one that has counters starts there.
std::optional<bytecode::Opcode> profiledOpcodeAt(runtime::MethodVersion& version, uint32_t bci);

} // namespace hunch::profile
