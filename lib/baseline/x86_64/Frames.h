#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// The ways into and out of a frame.
class Frames : Part {
public:
  using Part::Part;

  void compilePrologue();
  void compileReturn();
  /// Drops the frame, and ends the path with a return or a tail call.
  void leaveBy(llvm::function_ref<void()> emitJump);
  /// Puts the stack pointer below the frame.
  void resetStackPointer();
  /// Once inlining has settled how large the frame is.
  void patchFrameSize();
  /// The slot in the frame's header for the lock of a synchronized method.
  static Xbyak::Address lockedObject();
};

} // namespace hunch::baseline
