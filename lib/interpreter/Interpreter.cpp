#include "interpreter/Interpreter.h"

#include "interpreter/Handlers.h"
#include "interpreter/Transitions.h"

#include "runtime/guests/Specializations.h"
#include <algorithm>
#include <utility>

namespace hunch::interpreter {

Interpreter::Interpreter(runtime::CodeCache& cache) {
  const EntryStubs stubs = generateEntryStubs(cache);
  interpretedEntry_ = stubs.interpretedEntry;
  compiledEntry_ = stubs.compiledEntry;
  forwardingEntry_ = stubs.forwardingEntry;
  std::ranges::copy(stubs.selectors, selectors_);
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
  const runtime::Specializations* versions = version.method->specializations;
  const bool selects =
      versions && version.role == MethodVersion::Role::Main && versions->argument < std::size(selectors_);
  const void* entry = selects ? selectors_[versions->argument] : compiledEntry_;
  if (version.method->replacement && version.role == MethodVersion::Role::Main) entry = forwardingEntry_;
  version.compiledEntry.store(entry, std::memory_order_release);
  version.interpretedEntry.store(interpretedEntry_, std::memory_order_release);
}

void Interpreter::forwardCalls(Method& method) const {
  takeCalls(method.main);
  // All versions share this cell.
  if (method.main.interpreterStart != &untranslatedStart()) cellsOf(method.main)->quicken(prologueHandlerFor(method));
}

std::optional<uint32_t> bciOfPosition(const MethodVersion& version, uintptr_t address) {
  const auto* prologue =
      static_cast<const Cell*>(version.method->main.interpreterStart.load(std::memory_order_acquire));
  if (!version.body || prologue == &untranslatedStart()) return std::nullopt;
  const uintptr_t distance = address - reinterpret_cast<uintptr_t>(prologue);
  if (distance % sizeof(Cell) != 0 || std::cmp_greater(distance / sizeof(Cell), prologue->local.second))
    return std::nullopt;
  return prologue[distance / sizeof(Cell)].bci;
}

const runtime::Position& positionOf(MethodVersion& version, uint32_t bci, runtime::ResumeMode mode) {
  Cell* prologue = cellsOf(version);
  if (mode == runtime::ResumeMode::AtEntry) return *prologue;
  const std::span instructions(prologue + 1, prologue->local.second);
  return *std::ranges::lower_bound(instructions, bci, {}, &Cell::bci);
}

} // namespace hunch::interpreter
