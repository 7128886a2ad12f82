#pragma once

#include "interpreter/Cell.h"
#include "runtime/code/CodeCache.h"

// The ways out of a handler that C++ cannot express. Each is tail-called, and so has a handler's type: the comments say
// what its parameters really hold.
namespace hunch::interpreter {

/// Calls the version `pc` with the arguments from `sp` down, pushes the result there, and goes on after the frame's
/// position.
HUNCH_HANDLER(callMethod);

/// Pops the frame, and returns the bits in `pc`.
HUNCH_HANDLER(returnToCaller);

/// Pops the frame, and jumps to the code at `frame`, which finds `pc` and `sp` as its first two arguments.
HUNCH_HANDLER(replaceFrame);

/// Hands the frame to the baseline code at `pc`.
HUNCH_HANDLER(enterBaseline);

struct EntryStubs {
  const void* interpretedEntry;
  const void* compiledEntry;
  /// The compiled entry of the main version of a method that has a replacement.
  const void* forwardingEntry;
  /// The compiled entry of a @Specialize method's main version, by the argument that it is specialized on.
  const void* selectors[runtime::kRegisterArguments];
};

/// Also fills in the interpreter's part of runtime::Stubs.
EntryStubs generateEntryStubs(runtime::CodeCache& cache);

/// The entry stub copies this many argument slots without asking, so every frame has room for them.
inline constexpr unsigned kEagerlyCopiedSlots = 4;

} // namespace hunch::interpreter
