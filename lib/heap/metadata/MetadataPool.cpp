#include "heap/metadata/MetadataPool.h"

#include "heap/metadata/LowMemory.h"
#include "support/Check.h"

#include <sys/mman.h>

#include "heap/Space.h"
#include "support/Prefault.h"
#include <algorithm>
#include <map>

namespace hunch::heap {

namespace {

constexpr size_t kBlockBytes = size_t{1} << 20;

std::span<char> map(size_t bytes) {
  void* memory = mapLowMemory(bytes);
  HUNCH_CHECK(memory, "metadata was allocated with no regard for lowMemoryLevel");
  return {static_cast<char*>(memory), bytes};
}

} // namespace

MetadataPool::~MetadataPool() {
  for (char* block : blocks_) munmap(block, kBlockBytes);
}

std::span<char> MetadataPool::take(size_t bytes) {
  bytes = std::max((bytes + kSmallestChunk - 1) / kSmallestChunk, size_t{1}) * kSmallestChunk;
  if (bytes > kLargestSharedChunk) return map(bytes);

  const std::scoped_lock lock(mutex_);
  if (std::vector<char*>& used = freeChunksOf(bytes); !used.empty()) {
    const std::span chunk(used.back(), bytes);
    used.pop_back();
    std::ranges::fill(chunk, 0);
    return chunk;
  }
  if (unused_.size() < bytes) {
    if (!unused_.empty()) freeChunksOf(unused_.size()).push_back(unused_.data());
    unused_ = map(kBlockBytes);
    blocks_.push_back(unused_.data());
  }
  const std::span chunk = unused_.first(bytes);
  unused_ = unused_.subspan(bytes);
  if (bytes >= kLargestSharedChunk / 2) prefault(chunk);
  return chunk;
}

void MetadataPool::giveBack(std::span<char> chunk) {
  if (chunk.size() > kLargestSharedChunk) {
    munmap(chunk.data(), chunk.size());
    return;
  }
  if (poisons_) std::ranges::fill(chunk, kPoisonByte);
  const std::scoped_lock lock(mutex_);
  freeChunksOf(chunk.size()).push_back(chunk.data());
}

void MetadataPool::trim() {
  const std::scoped_lock lock(mutex_);
  std::map<char*, size_t, std::greater<>> freeBytes;
  for (char* block : blocks_) freeBytes[block] = 0;
  const auto freeBytesAround = [&](char* chunk) -> size_t& { return freeBytes.lower_bound(chunk)->second; };
  for (size_t bytes = kSmallestChunk; bytes <= kLargestSharedChunk; bytes += kSmallestChunk)
    for (char* chunk : freeChunksOf(bytes)) freeBytesAround(chunk) += bytes;

  const auto isInFreeBlock = [&](char* chunk) { return freeBytesAround(chunk) == kBlockBytes; };
  for (std::vector<char*>& chunks : freeChunks_) std::erase_if(chunks, isInFreeBlock);
  std::erase_if(blocks_, [&](char* block) { return isInFreeBlock(block) && munmap(block, kBlockBytes) == 0; });
}

} // namespace hunch::heap
