#include "heap/MetadataArena.h"

#include "heap/LowMemory.h"
#include "support/Check.h"

#include <sys/mman.h>

#include <algorithm>
#include <memory>
#include <ranges>

namespace hunch::heap {

namespace {
constexpr size_t kChunkBytes = size_t{1} << 20;
} // namespace

MetadataArena::~MetadataArena() {
  for (auto [object, destructor] : std::views::reverse(destructors_)) destructor(object);
  for (const std::span<char> chunk : chunks_) munmap(chunk.data(), chunk.size());
}

void* MetadataArena::allocate(size_t bytes, size_t alignment) {
  const std::scoped_lock lock(mutex_);
  if (!next_ || !std::align(alignment, bytes, next_, remaining_)) {
    remaining_ = std::max(bytes, kChunkBytes);
    next_ = mapLowMemory(remaining_);
    HUNCH_CHECK(next_, "metadata was allocated with no regard for lowMemoryLevel");
    chunks_.emplace_back(static_cast<char*>(next_), remaining_);
  }
  void* memory = next_;
  next_ = static_cast<char*>(next_) + bytes;
  remaining_ -= bytes;
  return memory;
}

void MetadataArena::addDestructor(void* object, Destructor destructor) {
  const std::scoped_lock lock(mutex_);
  destructors_.emplace_back(object, destructor);
}

} // namespace hunch::heap
