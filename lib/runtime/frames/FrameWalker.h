#pragma once

#include "runtime/code/CompiledCode.h"
#include "runtime/frames/InterpreterFrame.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {

class CodeCache;

/// Steps through the physical guest frames of the calling thread or a stopped one, innermost first. It follows the rbp
/// chain, tells the tiers apart by return address, and skips the C++ frames between two stretches of guest code.
class FrameWalker {
public:
  /// A frame of the VM's own, through which guest code was called.
  enum class Boundary : uint8_t {
    None,
    Host,      ///< C++ frames lie beyond it.
    Coroutine, ///< The base of one: see coroutines/Switches.h.
  };
  enum class Stops : bool { AtGuestFrames, AtBoundariesToo };

  explicit FrameWalker(Thread& thread, Stops stops = Stops::AtGuestFrames);

  bool done() const { return frame_.fp == nullptr; }
  void next();
  /// At a boundary, only `fp` means anything else.
  Boundary boundary() const { return boundary_; }

  /// Null in an interpreter frame, and in a baseline frame, which the walker makes look like one.
  CompiledCode* code() const { return code_ && !code_->isBaseline() ? code_ : nullptr; }
  /// The code of any tier but the interpreter.
  CompiledCode* machineCode() const { return code_; }
  InterpreterFrame& interpreted() const { return InterpreterFrame::at(frame_.fp); }

  uintptr_t* fp() const { return frame_.fp; }
  uintptr_t* sp() const { return frame_.sp; }
  /// In a compiled frame: where it waits, even if its return was redirected.
  uintptr_t returnAddress() const { return returnAddress_; }

  /// Makes this compiled frame deoptimize when its call returns.
  void redirectReturn();
  /// Makes this baseline frame an interpreter frame, which goes on after the instruction when its call returns.
  void handToInterpreter();

private:
  void stepOut();
  void classify();

  Thread& thread_;
  CodeCache& cache_;
  FrameAnchor frame_;
  uintptr_t returnAddress_ = 0;
  CompiledCode* code_ = nullptr;
  const Stops stops_;
  Boundary boundary_ = Boundary::None;
};

/// The stub that enters guest code saves the thread's anchor just below its frame pointer.
inline FrameAnchor savedAnchorOf(uintptr_t* entryFp) { return reinterpret_cast<FrameAnchor*>(entryFp)[-1]; }

/// Notes where the compiled frame at `fp` was to return, when that is redirected.
void rememberReturn(Thread& thread, uintptr_t* fp, uintptr_t returnAddress);

/// Where the compiled frame at `fp` was to return, if that was redirected. Forgets the redirection.
uintptr_t takeRedirectedReturn(Thread& thread, uintptr_t* fp);

/// The same for a signal handler: it forgets nothing, and gives 0 while the redirections are being changed.
uintptr_t peekRedirectedReturn(Thread& thread, uintptr_t* fp);

/// Where to go on with the pending exception in the frame at `fp`, whose call was to return to `returnAddress`. Null
/// if the frame is to be dropped. Never collects.
const void* findExceptionContinuation(Thread& thread, uintptr_t* fp, uintptr_t returnAddress);

} // namespace hunch::runtime
