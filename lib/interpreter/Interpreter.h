#pragma once

#include "runtime/code/CompiledCode.h"
#include "runtime/code/Stubs.h"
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

  /// Sizes a new version's frame, and sends its calls to the interpreter.
  void prepare(runtime::MethodVersion& version) const;

  /// Sends the version's calls to the interpreter again.
  void takeCalls(runtime::MethodVersion& version) const;
  /// Sends the calls of every version of the method to its replacement. The world is stopped.
  void forwardCalls(runtime::Method& method) const;

  /// The MethodVersion::compiledEntry that interprets a call.
  const void* compiledEntry() const { return compiledEntry_; }

private:
  const void* interpretedEntry_ = nullptr;
  const void* compiledEntry_ = nullptr;
  const void* forwardingEntry_ = nullptr;
  const void* selectors_[runtime::kRegisterArguments] = {};
};

/// The bci of a position, if the address is that of one in this version.
std::optional<uint32_t> bciOfPosition(const runtime::MethodVersion& version, uintptr_t address);

/// The position of a frame that resumes at `bci`. Never collects.
const runtime::Position& positionOf(runtime::MethodVersion& version, uint32_t bci, runtime::ResumeMode mode);

} // namespace hunch::interpreter
