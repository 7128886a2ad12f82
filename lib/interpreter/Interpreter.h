#pragma once

#include "runtime/code/CompiledCode.h"
#include "runtime/frames/InterpreterFrame.h"

namespace hunch::runtime {
class CodeCache;
}

namespace hunch::interpreter {

/// Tier 0. A method is translated at its first call into cells, one for each instruction, whose handlers tail-call one
/// another. Methods with no code get a frame and a cell too, so that their arguments are roots.
class Interpreter {
public:
  /// Generates the interpreter's stubs.
  explicit Interpreter(runtime::CodeCache& cache);

  /// Sizes a new method's frame, and sends its calls to the interpreter.
  void prepare(runtime::Method& method) const;

  /// Sends the method's calls to the interpreter again.
  void takeCalls(runtime::Method& method) const;

  /// The Method::compiledEntry that interprets a call.
  const void* compiledEntry() const { return compiledEntry_; }

private:
  const void* interpretedEntry_ = nullptr;
  const void* compiledEntry_ = nullptr;
};

/// The position of a frame that resumes at `bci`. Never collects.
const runtime::Position& positionOf(runtime::Method& method, uint32_t bci, runtime::ResumeMode mode);

} // namespace hunch::interpreter
