#pragma once

#include "runtime/Processor.h"

#include <cstddef>
#include <cstdint>

namespace hunch::runtime {

class Thread;

/// The guest frames of a thread that was interrupted at any instruction, as raw words.
///
/// Away from a safepoint a frame may be half built, so nothing that was read from one is followed here. Whoever uses a
/// word must first check that it is what it seems to be.
struct CapturedStack {
  struct Frame {
    /// Within the instruction that compiled code is at. 0 in an interpreter frame, which has the next two.
    uintptr_t pc;
    uint32_t version;
    uint32_t position;
  };

  /// A deeper stack keeps these many at each end. The outer ones tell which line of the program is at work.
  static constexpr size_t kInnerFrames = 384;
  static constexpr size_t kOuterFrames = 128;

  Frame frames[kInnerFrames + kOuterFrames]; ///< Innermost first.
  size_t depth;
  /// Whether the innermost frame has called a function of the VM's or a native library's.
  bool isInCall;
  /// If the innermost frame is being interpreted, a better guess at its position than the one that it has saved.
  uint32_t latestPosition;

  /// For the thread's own signal handler. With `isAnchored`, the thread is known to be in the VM, at a safepoint.
  void captureAt(Thread& thread, const InterruptedRegisters& registers, bool isAnchored);

  /// For the calling thread, from any function of the VM.
  void captureHere(Thread& thread);
};

} // namespace hunch::runtime
