#pragma once

#include "codegen/Layout.h"

// The fast paths of the VM's operations, for every tier that generates code. Each has a twin in C++, which the
// interpreter and the slow paths use, and test/unit/codegen holds the two against each other.
//
// An object that is passed in is not null, unless it says so. A sequence that jumps to one of its labels has changed
// nothing, and leaves the work to the runtime.

namespace hunch::codegen {

// Allocation. The object is zeroed.

void allocateInstance(Emitter& emitter, Variable object, const Class& type, Label bufferIsFull);
/// The length counts as unsigned, so a negative one fits no buffer.
void allocateArray(Emitter& emitter, Variable array, const Class& type, Variable length, Label bufferIsFull);

// Locking, where no other thread is involved. `unlock` also declines if the thread holds another lock further out.

void lock(Emitter& emitter, Variable object, Label declined);
void unlock(Emitter& emitter, Variable object, Label declined);

// Types and dispatch. `type` is a class, as classOf gives it.

/// Returns an operand that equals the symbol of `wanted` exactly if `type` is its subtype. So the caller ends the test
/// with one comparison, and branches on that as it likes.
Operand findSupertype(Emitter& emitter, const Operand& type, const Class& wanted);
/// Whether `aastore` may put the value into the array.
void checkElement(Emitter& emitter, Variable array, Variable value, Label refused);
/// As Class::select, for a method that is in a dispatch table. The result is the first temporary.
Variable selectMethod(Emitter& emitter, const Operand& type, const Method& method);
void loadMirror(Emitter& emitter, Variable mirror, const Operand& type);
/// The java.lang.Thread.
void loadGuestThread(Emitter& emitter, Variable guest);

// References in the heap, which may be compressed. Any of them may be null.

enum class Barrier : uint8_t {
  Needed,
  Omitted, ///< The object is known to be young.
};

void loadReference(Emitter& emitter, Variable result, const Memory& slot);
/// These two need only two temporaries, so the slot's address may use the other.
void storeReference(Emitter& emitter, const Memory& slot, Variable value, Barrier barrier = Barrier::Needed);
void storeNull(Emitter& emitter, const Memory& slot);
/// Compare-and-swap. Returns the reference that it found, in the first temporary.
Variable exchangeReference(Emitter& emitter, const Memory& slot, Variable expected, Variable desired);

} // namespace hunch::codegen
