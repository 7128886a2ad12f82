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

/// Translates the version if need be, and returns its prologue, which the cells of its instructions follow.
Cell* cellsOf(MethodVersion& version);

/// Continues in a handler of this frame with the pending exception, or else in the caller.
HUNCH_HANDLER(throwPending);
HUNCH_HANDLER(throwNullPointer);

/// Goes on in a frame that an exception has reached, or that deoptimization has built.
HUNCH_HANDLER(resume);

// These go on in a frame that baseline code has left, for each runtime::ExitKind that needs more than `resume`.
HUNCH_HANDLER(resumeUnlinked);
HUNCH_HANDLER(reportBackEdge);

} // namespace hunch::interpreter
