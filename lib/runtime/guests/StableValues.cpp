#include "runtime/guests/StableValues.h"

#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/code/ObjectAssumptions.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {

namespace {

constexpr uint64_t kMostInvalidations = 32;

} // namespace

const Assumption* StableValues::watch(Object* holder) {
  if (noneIsRewritten_.holds()) return &noneIsRewritten_;
  const std::lock_guard lock(mutex_);
  auto& row = watched_.findOrAdd(holder);
  if (!row.value && row.count < kMostInvalidations)
    row.value = &classOf(holder).engine->objectAssumptions().create(holder);
  return row.value;
}

void StableValues::announceRewrite(Thread& thread, Object* holder) {
  const Handle kept(thread, holder); // Its assumption is freed with it.
  breakAssumption(thread, noneIsRewritten_);
  std::unique_lock lock(mutex_);
  auto* row = watched_.find(kept);
  Assumption* own = row ? row->value.exchange(nullptr) : nullptr;
  if (!own) return;
  ++row->count;
  lock.unlock();
  breakAssumption(thread, *own);
}

bool mayRewrite(const Method& from, const Field& field) {
  if (!field.isWatched) return false;
  if (from.holder != field.holder) return true;
  return field.isStatic()
             ? from.name != "<clinit>"
             : !from.isConstructor() || !std::ranges::binary_search(from.main.body->fieldsStoredOnce(), field.name);
}

} // namespace hunch::runtime
