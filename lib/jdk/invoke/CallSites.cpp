#include "jdk/invoke/CallSites.h"

#include "jdk/KnownFields.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/code/ObjectAssumptions.h"

#include <chrono>

namespace hunch::jdk {

namespace {

using runtime::Assumption;

/// Each change of a target that was relied on costs a recompilation. One that comes so soon is a strike against the
/// site, as is a change while no code relies on it, once some has. A target that lasts takes a strike back.
constexpr std::chrono::nanoseconds kShortLife = std::chrono::milliseconds(3);
constexpr int32_t kMostStrikes = 8;

int64_t now() { return std::chrono::steady_clock::now().time_since_epoch().count(); }

std::atomic_ref<Assumption*> assumptionOf(Object& site) {
  return std::atomic_ref(site.field<Assumption*>(known::callSiteAssumption.offset));
}

} // namespace

const Assumption* watchCallSite(Thread& thread, const Field& field, Object* holder) {
  if (field.name != "target" || field.holder->name != "java/lang/invoke/CallSite" || !field.holder->loader->isBoot())
    return nullptr;
  if (known::callSiteStrikes.get(holder) >= kMostStrikes) return nullptr;
  Assumption* current = assumptionOf(*holder).load();
  if (current) return current;
  auto* fresh = &thread.engine().objectAssumptions().create(holder);
  fresh->isRationed = true;
  known::callSiteWatchedAt.set(holder, now());
  return assumptionOf(*holder).compare_exchange_strong(current, fresh) ? fresh : current;
}

void setCallSiteTarget(Thread& thread, Object& site, Object* target) {
  known::callSiteTarget.set(&site, target);
  // A compiler that comes after the exchange makes a new assumption, and reads the new target.
  Assumption* relied = assumptionOf(site).exchange(nullptr);
  const int32_t strikes = known::callSiteStrikes.get(&site);
  if (const int64_t watchedAt = known::callSiteWatchedAt.get(&site); watchedAt != 0 && strikes < kMostStrikes) {
    const bool hasLasted = relied && now() - watchedAt >= kShortLife.count();
    known::callSiteStrikes.set(&site, hasLasted ? std::max(strikes - 1, 0) : strikes + 1);
  }
  if (relied) runtime::breakAssumption(thread, *relied);
}

} // namespace hunch::jdk
