#include "runtime/guests/Guests.h"

#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/Metadata.h"
#include "support/Log.h"

namespace hunch::runtime {

void Guests::specialize(Method& method, size_t argument) {
  method.specializations = method.holder->metadata().create<Specializations>(method, argument);
  method.holder->engine->executor().prepareVersion(method.main);
  const std::lock_guard lock(mutex_);
  methods_.push_back(method.specializations);
}

void Guests::warnOnce(std::string key, std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (warnings_.insert(std::move(key)).second) warn(text);
}

void Guests::visitWeakRoots(heap::RootVisitor& visitor) {
  stableValues.visitWeakRoots(visitor);
  for (Specializations* each : methods_) each->table.visitWeakRoots(visitor);
}

void Guests::keepLivingVersions() {
  for (Specializations* each : methods_) each->keepLiving();
}

void Guests::forgetDying() {
  stableStores.forgetDyingClasses();
  std::erase_if(methods_, [](const Specializations* each) { return each->method.holder->isDying(); });
  for (Specializations* each : methods_) each->forgetDying();
}

void Guests::collectionEnded() {
  stableValues.collectionEnded();
  for (Specializations* each : methods_) each->table.collectionEnded();
}

} // namespace hunch::runtime
