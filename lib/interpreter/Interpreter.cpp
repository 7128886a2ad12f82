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

void Interpreter::prepare(Method& method) const {
  // One slot more takes the appendix of a call, or the meaningless result of a void one.
  const unsigned slots = 1 + (method.code ? method.code->maxLocals + method.code->maxStack : method.argumentSlots);
  const size_t bytes = runtime::kInterpreterHeaderBytes + (sizeof(Value) * std::max(slots, kEagerlyCopiedSlots));
  method.interpreterFrameBytes = (bytes + 15) & ~size_t{15};
  method.interpreterStart.store(&untranslatedStart(), std::memory_order_relaxed);
  takeCalls(method);
}

void Interpreter::takeCalls(Method& method) const {
  method.compiledEntry.store(compiledEntry_, std::memory_order_release);
  method.interpretedEntry.store(interpretedEntry_, std::memory_order_release);
}

const runtime::Position& positionOf(Method& method, uint32_t bci, runtime::ResumeMode mode) {
  Cell* prologue = cellsOf(method);
  if (mode == runtime::ResumeMode::AtEntry) return *prologue;
  const std::span instructions(prologue + 1, prologue->local.second);
  return *std::ranges::lower_bound(instructions, bci, {}, &Cell::bci);
}

} // namespace hunch::interpreter
