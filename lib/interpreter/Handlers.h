#pragma once

#include "interpreter/Cell.h"

namespace hunch::interpreter {

// Each family of instructions gives the handler for an opcode, or null for one that is not its own.
Handler stackHandlerFor(Opcode opcode);
Handler arithmeticHandlerFor(Opcode opcode);
Handler branchHandlerFor(Opcode opcode, bool isBackward);
Handler arrayHandlerFor(Opcode opcode);
Handler fieldHandlerFor(Opcode opcode);
Handler objectHandlerFor(Opcode opcode);
Handler callHandlerFor(Opcode opcode, const Method& method);

/// A handler that does the work of two adjacent cells, or null. The second cell stays, for jumps to it.
Handler fusedHandlerFor(Handler first, Handler second);

/// The handler that pushes Cell::number into this many slots.
Handler constantHandlerFor(unsigned slots);

/// The handler of a method's first cell, which comes before its instructions.
Handler prologueHandlerFor(const Method& method);

/// The one position of every method that has not been translated yet.
const Cell& untranslatedStart();

/// Translates the method if need be, and returns its prologue, which the cells of its instructions follow. All its
/// versions share them.
Cell* cellsOf(MethodVersion& version);

/// Continues in a handler of this frame with the pending exception, or else in the caller.
HUNCH_HANDLER(throwPending);
HUNCH_HANDLER(throwNullPointer);
/// Waits for the lock of the object at `sp`, and goes on with the next cell.
HUNCH_HANDLER(awaitMonitor);

/// Goes on in a frame that an exception has reached, or that deoptimization has built.
HUNCH_HANDLER(resume);

// These go on in a frame that baseline code has left, for each runtime::ExitKind that needs more than `resume`.
HUNCH_HANDLER(resumeUnlinked);
HUNCH_HANDLER(reportBackEdge);

/// Goes on in the OSR code at `pc`, a runtime::CompiledCode, which takes the frame's place.
HUNCH_HANDLER(enterLoopCode);

// GuestHandlers.cpp has these, for the methods of interpreters.
/// The handler for a call that the interpreter makes itself, or null.
Handler primitiveHandlerFor(const Method& from, const Method& callee);
/// Hands a call of a @Specialize method's main version to the version for its object.
HUNCH_HANDLER(selectVersion);
/// Heats the object of a frame in a cold version, and moves the frame to that object's version once there is one.
bool leaveColdVersion(Frame* frame, uint32_t bci);
/// The first handler of an array store, and the only one if it may rewrite a stable element.
HUNCH_HANDLER(storeWatchedElement);
/// For a `putfield` or a `putstatic` that may rewrite a stable value, once it has been resolved.
HUNCH_HANDLER(putWatchedField);

/// Where the arguments of the next frame wait while this one is dropped.
Value* saveArguments(const Value* first, size_t slots, Thread* thread);

} // namespace hunch::interpreter
