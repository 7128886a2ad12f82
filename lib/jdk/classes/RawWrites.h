#pragma once

#include "jdk/Guest.h"

// The moments at which a program gains the power to write at an offset of its own choice, which ends the folding of
// unchanged fields: see runtime/classes/FieldWrites.h. Every such write is a call of jdk.internal.misc.Unsafe, so these
// watch the ways of reaching its methods. Objects may move in each.

namespace hunch::jdk {

/// An instruction of `from` is being linked to `target`.
void watchCall(Thread& thread, const Class& from, const Method& target);

/// A method handle is being resolved to `target`.
void watchHandle(Thread& thread, const Method& target);

/// Reflection or JNI is handing out these methods.
void watchLookup(Thread& thread, std::span<const Method* const> methods);

} // namespace hunch::jdk
