#include "interpreter/Interpreter.h"

#include "interpreter/Handlers.h"
#include "interpreter/Transitions.h"

#include <algorithm>

namespace hunch::interpreter {

Interpreter::Interpreter(runtime::CodeCache& cache) {
  const EntryStubs stubs = generateEntryStubs(cache);
  interpretedEntry_ = stubs.interpretedEntry;
  compiledEntry_ = stubs.compiledEntry;
}

void Interpreter::prepare(MethodVersion& version) const {
  // One slot more takes the appendix of a call, or the meaningless result of a void one.
  const unsigned slots =
      1 + (version.body ? version.code().maxLocals + version.code().maxStack : version.method->argumentSlots);
  const size_t bytes = runtime::kInterpreterHeaderBytes + (sizeof(Value) * std::max(slots, kEagerlyCopiedSlots));
  version.interpreterFrameBytes = (bytes + 15) & ~size_t{15};
  version.interpreterStart.store(&untranslatedStart(), std::memory_order_relaxed);
  takeCalls(version);
}

void Interpreter::takeCalls(MethodVersion& version) const {
  version.compiledEntry.store(compiledEntry_, std::memory_order_release);
  version.interpretedEntry.store(interpretedEntry_, std::memory_order_release);
}

const runtime::Position& positionOf(MethodVersion& version, uint32_t bci, runtime::ResumeMode mode) {
  Cell* prologue = cellsOf(version);
  if (mode == runtime::ResumeMode::AtEntry) return *prologue;
  const std::span instructions(prologue + 1, prologue->local.second);
  return *std::ranges::lower_bound(instructions, bci, {}, &Cell::bci);
}

} // namespace hunch::interpreter
