#pragma once

#include "support/Error.h"
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hunch::tiering {

/// The file of -XX:AOTCache, as numbered blocks with a checksum each. docs/aot-cache.md has the layout.
///
/// It stays open, and a block is read and checked each time that it is wanted. So a large file takes no memory, and
/// nothing that happens to it later can give wrong bytes. Any thread may read.
class CacheFile {
public:
  /// Refuses a file that another user could have written. An error completes "the cache is not used, since ...".
  static Expected<std::unique_ptr<CacheFile>> open(const std::string& path);
  static std::string format(std::span<const std::string_view> blocks);

  explicit CacheFile(int descriptor) : descriptor_(descriptor) {}
  CacheFile(const CacheFile&) = delete;
  CacheFile& operator=(const CacheFile&) = delete;
  ~CacheFile();

  /// Nothing if there is no such block, or it is damaged.
  std::optional<std::string> read(size_t number) const;
  bool isWhole() const;

private:
  struct Block {
    uint64_t offset;
    uint64_t size;
    uint64_t checksum;
  };

  Expected<void> readTable(uint64_t fileSize);
  bool readInto(std::string& bytes, uint64_t offset, uint64_t size) const;
  bool readInto(std::string& bytes, const Block& block) const;

  const int descriptor_;
  std::vector<Block> blocks_;
  uint64_t size_ = 0;
};

} // namespace hunch::tiering
