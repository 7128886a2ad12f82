#pragma once

// A suspended frame of tier 4 needs its code, and the classes and constants that it would take to deoptimize. The
// collector knows nothing of such frames, so an ordinary object stands for those needs: the *keeper* of the call at
// which the frame waits. It is an array of all that must stay alive. Each suspended frame holds it strongly and the
// code weakly, so the code can be freed once all its keepers have died.

namespace hunch::heap {
class Object;
}

namespace hunch::runtime {

class Engine;
class Thread;
struct CompiledCode;
struct StackMap;

/// Makes it if there is none. Never collects.
heap::Object* keeperOf(Thread& thread, CompiledCode& code, const StackMap& site);

// The world is stopped for these two.
bool mayHaveSuspendedFrames(const CompiledCode& code);
/// For code that is about to be freed.
void releaseKeepers(Engine& engine, const CompiledCode& code);

} // namespace hunch::runtime
