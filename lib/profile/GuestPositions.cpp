#include "profile/GuestPositions.h"

#include "bytecode/MethodFlow.h"
#include "heap/metadata/LowMemory.h"
#include "profile/MethodProfile.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/Metadata.h"

namespace hunch::profile {

using bytecode::SlotKind;
using runtime::BasicType;
using runtime::MethodVersion;

GuestPositions& GuestPositions::of(MethodVersion& whole) {
  std::atomic<GuestPositions*>& positions = MethodProfile::of(whole).positions;
  GuestPositions* existing = positions.load(std::memory_order_acquire);
  if (existing) return *existing;
  auto* created = whole.metadata().create<GuestPositions>(whole);
  return positions.compare_exchange_strong(existing, created) ? *created : *existing;
}

MethodVersion* GuestPositions::at(uint32_t bci, int32_t pc) {
  const uint64_t key = uint64_t{bci} << 32 | static_cast<uint32_t>(pc);
  const std::lock_guard lock(mutex_);
  if (const auto known = byKey_.find(key); known != byKey_.end()) return known->second;
  if (inOrder_.size() == kMostPositions || heap::lowMemoryLevel() != heap::LowMemoryLevel::Ample) return nullptr;
  return byKey_[key] = inOrder_.emplace_back(&createPositionVersion(whole_, bci, pc));
}

std::vector<MethodVersion*> GuestPositions::versions() {
  const std::lock_guard lock(mutex_);
  return inOrder_;
}

GuestPositions::Place GuestPositions::placeOfElement(uint32_t slot, int32_t index, BasicType type) {
  return {slot, static_cast<uint32_t>(heap::kArrayElementsOffset + (ptrdiff_t{index} * bytecode::sizeInBytes(type)))};
}

void GuestPositions::observeLoop(runtime::InterpreterFrame& frame) {
  constexpr int32_t kMostElements = 32;
  const std::vector<SlotKind> kinds = whole_.body->flow().slotsAt(frame.version->callerBci);
  const std::lock_guard lock(mutex_);
  const auto observe = [&](Place place, int64_t value) {
    std::optional<int32_t>& steady =
        observed_.try_emplace({frame.version, place}, static_cast<int32_t>(value)).first->second;
    if (steady != value) steady.reset();
  };
  for (uint32_t slot = 0; slot < kinds.size(); ++slot) {
    if (kinds[slot] == SlotKind::Int) observe({slot}, frame.slot(slot)->asInt());
    runtime::Object* object = kinds[slot] == SlotKind::Reference ? frame.slot(slot)->asObject() : nullptr;
    // Only an object that the method has made can dissolve.
    if (!object || slot < whole_.method->argumentSlots || slot >= whole_.code().maxLocals) continue;
    const runtime::Class* component = runtime::classOf(object).component;
    if (component && (component->basicType == BasicType::Int || component->basicType == BasicType::Long))
      for (int32_t index = 0; index < std::min(object->asArray()->length(), kMostElements); ++index) {
        const Place place = placeOfElement(slot, index, component->basicType);
        const runtime::Value value =
            runtime::loadValue(reinterpret_cast<char*>(object) + place.offset, component->basicType);
        observe(place, component->basicType == BasicType::Int ? value.asInt() : value.asLong());
      }
    for (const runtime::Class* type = &runtime::classOf(object); type; type = type->super)
      for (const runtime::Field& field : type->fields)
        if (!field.isStatic() && field.type == BasicType::Int)
          observe({slot, static_cast<uint32_t>(field.offset)}, field.load(object).asInt());
  }
}

std::optional<int32_t> GuestPositions::steadyValueAt(const MethodVersion& position, Place place) {
  const std::lock_guard lock(mutex_);
  const auto found = observed_.find({&position, place});
  return found != observed_.end() ? found->second : std::nullopt;
}

} // namespace hunch::profile
