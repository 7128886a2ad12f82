#pragma once

#include "runtime/code/CompiledCode.h"
#include "tiering/sampling/Sample.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

namespace hunch {
class EventLog;
}

namespace hunch::runtime {
class CodeCache;
}

namespace hunch::tiering {

/// Turns raw samples into the events that docs/observing.md lists. Each place and each stack is written once, and is
/// then named by its number. One thread uses it at a time.
class SampleWriter {
public:
  SampleWriter(EventLog& log, const runtime::CodeCache& cache) : log_(log), cache_(cache) {}

  /// A word of a sample counts as a version only if it was given here.
  void addVersion(const runtime::MethodVersion& version) { versions_.insert(&version); }
  void forgetDyingClasses();

  void write(const Sample& sample);

private:
  /// One activation, which may have been inlined.
  struct Activation {
    runtime::CodePosition position;
    const runtime::CompiledCode* code; ///< Null in the interpreter.
    bool isInlined;
  };

  void addInterpreted(runtime::CapturedStack::Frame frame, uint32_t latestPosition);
  void addCompiled(uintptr_t pc);
  uint32_t numberOf(const Activation& activation);
  uint32_t numberOfStack();
  void writeTime(const Sample& sample);

  EventLog& log_;
  const runtime::CodeCache& cache_;
  llvm::DenseSet<const runtime::MethodVersion*> versions_;

  /// By method, compilation, and bci with a bit for inlining.
  llvm::DenseMap<std::tuple<const runtime::MethodVersion*, uint32_t, uint32_t, uint32_t>, uint32_t> places_;
  llvm::StringMap<uint32_t> stacks_; ///< By the bytes of their places' numbers.
  size_t stackBytes_ = 0;
  uint32_t lastNumber_ = 0;

  // Of the sample under way.
  std::vector<Activation> activations_; ///< Innermost first.
  std::optional<runtime::SpeculationKind> guard_;
};

} // namespace hunch::tiering
