#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

namespace hunch::heap {

/// One engine's supply of low memory for its arenas. A program may have thousands of those, most of them small, so
/// they share pages. Thread-safe.
class MetadataPool {
public:
  static constexpr size_t kSmallestChunk = 512;
  static constexpr size_t kLargestSharedChunk = size_t{64} * 1024;

  /// With `poisons`, a chunk that is given back is filled with kPoisonByte, so that a stale pointer into it fails soon.
  explicit MetadataPool(bool poisons = false) : poisons_(poisons) {}
  MetadataPool(const MetadataPool&) = delete;
  MetadataPool& operator=(const MetadataPool&) = delete;
  /// Every chunk has been given back.
  ~MetadataPool();

  /// Zeroed memory of at least that size.
  std::span<char> take(size_t bytes);
  void giveBack(std::span<char> chunk);
  /// Gives the system the blocks that are wholly free. Chunks of any size can then have that room.
  void trim();

private:
  /// A shared chunk's size is a multiple of the smallest.
  std::vector<char*>& freeChunksOf(size_t bytes) { return freeChunks_[(bytes / kSmallestChunk) - 1]; }

  const bool poisons_;
  std::mutex mutex_;
  std::vector<char*> blocks_;
  std::span<char> unused_; ///< The end of the newest block.
  std::array<std::vector<char*>, kLargestSharedChunk / kSmallestChunk> freeChunks_;
};

} // namespace hunch::heap
