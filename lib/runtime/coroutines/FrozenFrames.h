#pragma once

// A coroutine that yields copies its frames into two ordinary arrays, so the collector needs to know nothing about it.
// A long[] takes the words of each frame behind a header, and an Object[] takes the references out of those words:
//
//     words        | free ... | header | innermost frame | header | its caller | ...
//     references   | free ... | those of the innermost, then what keeps its code alive | those of its caller ...
//
// A resumption puts only the innermost frame back on the stack, and each return from there brings the next one. So a
// switch costs as much as the frames that have run since the last one, however deep the coroutine is.

#include "runtime/coroutines/Coroutine.h"
#include "runtime/frames/FrameView.h"
#include "runtime/frames/FrameWalker.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <span>

namespace hunch::runtime {

/// What some frames take in the two arrays.
struct FrozenSize {
  size_t words = 0;
  size_t references = 0;
};

/// Adds the walker's frame to `size`. Returns false if it holds a lock that the compiler has left out.
bool measureFrame(const FrameWalker& frame, FrozenSize& size);

/// Makes room for more frames, or returns false with an exception pending. May collect.
bool reserveFrames(Thread& thread, Object* coroutine, FrozenSize size);

/// Copies the frames from the walker's up to the next boundary, and leaves it there. They have been measured as `size`,
/// and reserved.
void freezeFrames(Thread& thread, const Coroutine& coroutine, FrameWalker& frames, FrozenSize size);

/// Takes out the innermost frame, which is to lie on the stack just below `fp`. Returns its words, which are good until
/// the next collection. The first means nothing, and the second is the address at which the frame waits.
std::span<const uintptr_t> thawFrame(Thread& thread, const Coroutine& coroutine, uintptr_t* fp);

/// Moves the thread's innermost locks to a continuation whose frames have just been frozen, and back again.
void freezeLocks(Thread& thread, const Coroutine& continuation, size_t count);
void thawLocks(Thread& thread, const Coroutine& continuation);
std::vector<Object*> frozenLocksOf(const Coroutine& continuation);

enum class FrozenReferences : bool { LeftOut, Restored };

/// Visits the frames innermost first, until `visit` returns false. Returns false if it has.
bool walkFrozenFrames(Thread& thread, const Coroutine& coroutine, FrozenReferences references,
                      llvm::function_ref<bool(const FrameView&)> visit);

} // namespace hunch::runtime
