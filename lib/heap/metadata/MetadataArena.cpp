#include "heap/metadata/MetadataArena.h"

#include "heap/metadata/MetadataPool.h"

#include <algorithm>
#include <memory>
#include <ranges>

namespace hunch::heap {

MetadataArena::~MetadataArena() {
  for (auto [object, destructor] : std::views::reverse(destructors_)) destructor(object);
  for (const std::span<char> chunk : chunks_) pool_.giveBack(chunk);
  account_ -= chargedBytes_;
}

void MetadataArena::charge(size_t bytes) {
  chargedBytes_ += bytes;
  account_ += bytes;
}

void* MetadataArena::allocate(size_t bytes, size_t alignment) {
  const std::scoped_lock lock(mutex_);
  if (next_ && std::align(alignment, bytes, next_, remaining_)) {
    remaining_ -= bytes;
    return std::exchange(next_, static_cast<char*>(next_) + bytes);
  }
  // Chunks grow with the arena, so that the unused end of the last one stays a small part of the whole.
  const size_t usualBytes = std::min(takenBytes_ / 4, MetadataPool::kLargestSharedChunk);
  const std::span<char> chunk = chunks_.emplace_back(pool_.take(std::max(bytes, usualBytes)));
  takenBytes_ += chunk.size();
  charge(chunk.size());
  if (chunk.size() - bytes > remaining_) {
    next_ = chunk.data() + bytes;
    remaining_ = chunk.size() - bytes;
  }
  return chunk.data();
}

void MetadataArena::addDestructor(void* object, Destructor destructor) {
  const std::scoped_lock lock(mutex_);
  destructors_.emplace_back(object, destructor);
}

} // namespace hunch::heap
