#pragma once

#include "profile/ValueTable.h"
#include "runtime/classes/Method.h"
#include "runtime/code/Speculation.h"

// Where the optimizer needs the values that a call passes, the tiers that profile call an *observer*: a hidden method
// that is made for that one call, records what it is given, and then does what the callee would.
namespace hunch::profile {

class ObservedCall : public runtime::PlatformData {
public:
  ObservedCall(runtime::CodePosition site, runtime::Method& callee);

  runtime::Method& observer() const { return observer_; }

  /// Of a promotion: the values that it has met, or the classes as addresses, and the calls with any other.
  ValueTable& cache() { return *cache_; }
  uint64_t misses() const { return misses_; }

private:
  static runtime::Value promote(runtime::Thread& thread, runtime::Method& observer, runtime::Arguments arguments);
  static runtime::Value recall(runtime::Thread& thread, runtime::Method& observer, runtime::Arguments arguments);
  static runtime::Method* showPlugins(runtime::Thread& thread, runtime::Method& observer, runtime::Arguments arguments);
  void reportFullCache(runtime::Value missed, const runtime::Object* label);
  void stopObserving() const;

  const runtime::CodePosition site_;
  runtime::Method& callee_;
  runtime::Method& observer_;
  std::optional<ValueTable> cache_;
  std::atomic<uint64_t> misses_ = 0;
};

/// What a pure method has returned, by its arguments.
ValueTable& resultsOf(runtime::Method& pure);

/// One entry of a promotion's cache, in words. The caller is Running.
std::string describePromoted(const runtime::Method& promotion, runtime::Value value);

} // namespace hunch::profile
