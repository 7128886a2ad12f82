#include "heap/MetadataArena.h"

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
    next_ = mmap(nullptr, remaining_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
    if (next_ == MAP_FAILED) fatal("out of memory for class metadata, which must lie below 2 GiB");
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
