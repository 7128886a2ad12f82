#pragma once

#include "runtime/code/CompiledCode.h"
#include "support/EventLog.h"
#include "tiering/compile/CompileQueue.h"

namespace hunch::baseline {
struct Result;
}

namespace hunch::deopt {
struct Deoptimization;
}

namespace hunch::optimizer {
struct Compilation;
}

namespace hunch::tiering {

/// The events about methods and their code, as docs/observing.md lists them. Any thread may call it.
class CodeEvents {
public:
  /// `routine` is for the events that every compilation makes. A large program has too many to write singly.
  CodeEvents(EventLog& log, EventLog::Delivery routine) : log_(log), routine_(routine) {}

  void hot(const CompileTask& task);
  /// These two come before `compiled`.
  void decided(const runtime::CompiledCode& code, const baseline::Result& compilation);
  void decided(const runtime::CompiledCode& code, const optimizer::Compilation& compilation);
  void compiled(const runtime::CompiledCode& code, std::chrono::nanoseconds time, size_t bytecodeBytes,
                std::optional<size_t> allocations, bool isFromCache);
  void missedCache(const runtime::CompiledCode& code, std::string_view reason);
  void bailedOut(const CompileTask& task, uint32_t compileId, std::string_view reason);
  void fellBack(const CompileTask& task, uint32_t compileId, std::string_view reason);
  void deoptimized(const deopt::Deoptimization& event, size_t locks);
  void wentGeneric(runtime::CodePosition site, std::string_view label, std::string_view values);
  void invalidated(const runtime::CompiledCode& code, const runtime::Speculation& broken,
                   const runtime::Class* culprit);
  void discarded(const runtime::CompiledCode& code, std::string_view cause);
  void freed(const runtime::CompiledCode& code);
  void ended();

  /// Call it after the profiles have forgotten them. It waits for whoever is still reading those.
  void forgetDyingClasses();

private:
  using Fields = std::vector<EventField>;

  /// A guard that fails ahead of its loop has not reached its instruction. The profile shows later what was there.
  struct LostPredicate {
    runtime::Speculation bet;
    uint32_t compileId;
    std::vector<const runtime::Class*> classesBefore;
  };

  /// `late` are the fields that follow those of the position.
  void record(std::string_view event, runtime::MethodVersion& version, std::optional<uint32_t> bci, Fields fields,
              const Fields& late = {}, EventLog::Delivery delivery = EventLog::Delivery::AtOnce,
              uint32_t guestLine = 0);
  void recordAlong(std::string_view event, std::span<const runtime::CodePosition> path, Fields fields, Fields late = {},
                   EventLog::Delivery delivery = EventLog::Delivery::AtOnce);
  void explainLostPredicates();

  EventLog& log_;
  EventLog::Delivery routine_;
  std::mutex mutex_;
  std::vector<LostPredicate> lostPredicates_;
};

} // namespace hunch::tiering
