#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::runtime {
class CodeCache;
class Thread;
} // namespace hunch::runtime

namespace hunch::deopt {

class Deoptimizer;

/// The interpreter frames that take the place of a compiled frame. They end at its frame pointer, so its link to its
/// caller stays as it is.
struct Resumption {
  const void* image; ///< What the stack is to hold, from `sp` up.
  size_t words;
  uintptr_t* sp;
  uintptr_t* fp;
  const void* continuation;
  uint64_t result; ///< Of the call that has returned.
};

/// What the stub and the deoptimizer exchange, on the stack below the compiled frame.
struct TrapContext {
  static constexpr unsigned kRegisters = 83;

  /// By DWARF number; of a vector register, its low word.
  uint64_t registers[kRegisters];
  Resumption resumption;

  uint64_t callResult() const { return registers[0]; }
};

using TrapHandler = void (*)(runtime::Thread&, Deoptimizer&, TrapContext&);

/// Generates Stubs::trap and Stubs::deoptimizeOnReturn. Each anchors the compiled frame and calls `handler`.
void generateTrapStubs(runtime::CodeCache& cache, TrapHandler handler, Deoptimizer& deoptimizer);

} // namespace hunch::deopt
