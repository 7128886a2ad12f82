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

  MetadataPool() = default;
  MetadataPool(const MetadataPool&) = delete;
  MetadataPool& operator=(const MetadataPool&) = delete;
  /// Every chunk has been given back.
  ~MetadataPool();

  /// Zeroed memory of at least that size.
  std::span<char> take(size_t bytes);
  void giveBack(std::span<char> chunk);

private:
  /// A shared chunk's size is a multiple of the smallest.
  std::vector<char*>& freeChunksOf(size_t bytes) { return freeChunks_[(bytes / kSmallestChunk) - 1]; }

  std::mutex mutex_;
  std::vector<char*> blocks_;
  std::span<char> unused_; ///< The end of the newest block.
  std::array<std::vector<char*>, kLargestSharedChunk / kSmallestChunk> freeChunks_;
};

} // namespace hunch::heap
