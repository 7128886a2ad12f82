#pragma once

#include "runtime/code/CompiledCode.h"

#include <functional>

namespace hunch::codegen {
class GuardSweep;
}
namespace hunch::runtime {
class Engine;
class Thread;
struct InterpreterFrame;
} // namespace hunch::runtime

namespace hunch::deopt {

/// One compiled frame that has gone back to the interpreter.
struct Deoptimization {
  runtime::CompiledCode& code;
  const runtime::EncodedState& state;
  TrapReason reason;
  /// The bet that was lost, or whose guard was forced to fail. Null for a frame that was evicted at a call.
  const runtime::Speculation* speculation;
  /// The innermost of the new frames, which are not on the stack yet.
  runtime::InterpreterFrame* frame = nullptr;
};

/// The registers that the trap stub saves, and the work that it asks for.
struct TrapContext;

/// Replaces compiled frames by interpreter frames.
class Deoptimizer {
public:
  /// `observer` hears of each deoptimization on the thread that takes it, and must not reach a safepoint.
  Deoptimizer(runtime::Engine& engine, std::function<void(const Deoptimization&)> observer);
  Deoptimizer(const Deoptimizer&) = delete;
  Deoptimizer& operator=(const Deoptimizer&) = delete;
  ~Deoptimizer() = default;

  /// Call it before any code is compiled for the sweep.
  void reportTo(codegen::GuardSweep& sweep) { sweep_ = &sweep; }

  /// Has each frame of invalidated code go on in the interpreter when its call returns. The world is stopped.
  static void evictFrames(runtime::Engine& engine);

private:
  static void deoptimize(runtime::Thread& thread, Deoptimizer& self, TrapContext& context);

  std::function<void(const Deoptimization&)> observer_;
  codegen::GuardSweep* sweep_ = nullptr;
};

} // namespace hunch::deopt
