#include "jdk/invoke/CallSites.h"

#include "jdk/KnownFields.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/code/ObjectAssumptions.h"

namespace hunch::jdk {

namespace {

using runtime::Assumption;

/// Each change of a target that was relied on costs a recompilation.
constexpr int32_t kMostChanges = 3;

std::atomic_ref<Assumption*> assumptionOf(Object& site) {
  return std::atomic_ref(site.field<Assumption*>(known::callSiteAssumption.offset));
}

} // namespace

const Assumption* watchCallSite(Thread& thread, const Field& field, Object* holder) {
  if (field.name != "target" || field.holder->name != "java/lang/invoke/CallSite" || !field.holder->loader->isBoot())
    return nullptr;
  if (known::callSiteChanges.get(holder) >= kMostChanges) return nullptr;
  Assumption* current = assumptionOf(*holder).load();
  if (current) return current;
  auto* fresh = &thread.engine().objectAssumptions().create(holder);
  return assumptionOf(*holder).compare_exchange_strong(current, fresh) ? fresh : current;
}

void setCallSiteTarget(Thread& thread, Object& site, Object* target) {
  known::callSiteTarget.set(&site, target);
  // A compiler that comes after the exchange makes a new assumption, and reads the new target.
  Assumption* relied = assumptionOf(site).exchange(nullptr);
  if (!relied) return;
  known::callSiteChanges.set(&site, known::callSiteChanges.get(&site) + 1);
  runtime::breakAssumption(thread, *relied);
}

} // namespace hunch::jdk
