#include "jdk/classes/ClassData.h"

#include "heap/metadata/MetadataArena.h"

namespace hunch::jdk {

ClassData& ClassData::of(Class& type) {
  const std::atomic_ref place(type.platformData);
  if (runtime::PlatformData* none = nullptr; !place.load())
    place.compare_exchange_strong(none, type.metadata().create<ClassData>());
  return *static_cast<ClassData*>(place.load());
}

} // namespace hunch::jdk
