#pragma once

#include "lab/report/Place.h"

#include <deque>
#include <span>

namespace hunch::lab {

inline constexpr int kOptimizingTier = 4;

/// One activation in a sampled stack.
struct Frame {
  Place place;
  int tier = 0;
  int compileId = 0;
  bool isInlined = false;
  bool isNative = false;
  bool isHidden = false; ///< The plumbing of lambdas and method handles.
};

/// Innermost first.
using Stack = std::span<const Frame* const>;

/// The index of the innermost frame that is the program's own, or else the stack's size.
size_t findOwnFrame(Stack stack);

/// The innermost frame that is not inlined, which is what `perf` would name. In a stack that has been cut there may be
/// none, and then it is the outermost. Null for an empty stack.
const Frame* findMachineFrame(Stack stack);

/// What a sample has found a thread doing.
enum class Work : uint8_t {
  Interpreter,
  Baseline,
  Optimized,
  Native,
  Exception,
  Runtime,
  Collector,
  BaselineCompiler,
  Optimizer
};
inline constexpr std::string_view kWorkNames[] = {
    "the interpreter", "baseline code", "tier-4 code",           "native methods",     "throwing",
    "the runtime",     "the collector", "the baseline compiler", "the tier-4 compiler"};

inline std::string_view nameOf(Work work) { return kWorkNames[static_cast<size_t>(work)]; }
inline bool isCompiler(Work work) { return work == Work::BaselineCompiler || work == Work::Optimizer; }

struct Sample {
  double time = 0;
  double ms = 0; ///< Of a processor.
  Work work = Work::Runtime;
  /// It fell on the first instruction of compiled code.
  bool isAtEntry = false;
  std::string guard; ///< The kind of bet that was being checked, if any.
  Stack stack;

  /// The frames that the time is charged to. An interrupt comes just after the instruction that took the time, so a
  /// sample at an entry belongs to the call.
  Stack chargedStack() const;
};

struct AllocationSample {
  std::string type;
  double bytes = 0;
  Stack stack;
};

/// The samples of a run, with what they point to.
struct Samples {
  Samples() = default;
  Samples(Samples&&) noexcept = default;
  Samples& operator=(Samples&&) noexcept = default;

  std::vector<Sample> times;
  std::vector<AllocationSample> allocations;
  std::deque<Frame> frames;
  std::deque<std::vector<const Frame*>> stacks;

  /// Without the compilers, which work beside the program.
  double programMs() const;
  double allocatedBytes() const;

  /// Whether there are so many that what has none can be said to cost nothing.
  bool areEnough() const;
};

} // namespace hunch::lab
