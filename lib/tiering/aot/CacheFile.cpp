#include "tiering/aot/CacheFile.h"

#include "tiering/aot/Numbers.h"
#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/xxhash.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hunch::tiering {

namespace {

constexpr std::string_view kMagic = "HUNCHAOT";
constexpr uint64_t kVersion = 1;
/// The magic, the version, and the size and the checksum of the table.
constexpr size_t kHeaderBytes = 32;

Error damaged() { return {"it is damaged"}; }

} // namespace

Expected<std::unique_ptr<CacheFile>> CacheFile::open(const std::string& path) {
  // A pipe must not keep the program from starting.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return Error{fmt::format("it cannot be read: {}", std::strerror(errno))};
  auto file = std::make_unique<CacheFile>(descriptor);
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return Error{"it is no regular file"};
  if (status.st_uid != geteuid() && status.st_uid != 0)
    return Error{"it holds machine code and belongs to another user"};
  if ((status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    return Error{"it holds machine code and other users may write to it"};
  if (Expected<void> read = file->readTable(status.st_size); !read) return read.error();
  return file;
}

std::string CacheFile::format(std::span<const std::string_view> blocks) {
  NumberWriter table;
  size_t size = 0;
  for (const std::string_view block : blocks) {
    table.put(block.size());
    table.putHash(llvm::xxh3_64bits(block));
    size += block.size();
  }
  NumberWriter file{std::string(kMagic)};
  file.bytes.reserve(kHeaderBytes + table.bytes.size() + size);
  for (const uint64_t word : {kVersion, table.bytes.size(), llvm::xxh3_64bits(table.bytes)}) file.putHash(word);
  file.bytes += table.bytes;
  for (const std::string_view block : blocks) file.bytes += block;
  return std::move(file.bytes);
}

CacheFile::~CacheFile() { close(descriptor_); }

Expected<void> CacheFile::readTable(uint64_t fileSize) {
  size_ = fileSize;
  std::string bytes;
  if (!readInto(bytes, 0, kHeaderBytes) || !bytes.starts_with(kMagic))
    return Error{"it is damaged, or is no cache of Hunch's"};
  NumberReader header(std::string_view(bytes).substr(kMagic.size()));
  if (const uint64_t version = header.getHash(); version != kVersion)
    return Error{fmt::format("it is damaged or has version {}, and this Hunch reads version {}", version, kVersion)};
  const Block place{kHeaderBytes, header.getHash(), header.getHash()};
  if (!readInto(bytes, place)) return damaged();

  uint64_t offset = place.offset + place.size;
  for (NumberReader table(bytes); !table.isAtEnd(); offset += blocks_.back().size)
    blocks_.push_back({offset, table.get(), table.getHash()});
  return {};
}

bool CacheFile::readInto(std::string& bytes, uint64_t offset, uint64_t size) const {
  if (offset > size_ || size > size_ - offset) return false;
  bytes.resize(size);
  const ssize_t count =
      llvm::sys::RetryAfterSignal(-1, pread, descriptor_, bytes.data(), size, static_cast<off_t>(offset));
  return std::cmp_equal(count, size);
}

bool CacheFile::readInto(std::string& bytes, const Block& block) const {
  return readInto(bytes, block.offset, block.size) && llvm::xxh3_64bits(bytes) == block.checksum;
}

std::optional<std::string> CacheFile::read(size_t number) const {
  std::string bytes;
  if (number >= blocks_.size() || !readInto(bytes, blocks_[number])) return std::nullopt;
  return bytes;
}

bool CacheFile::isWhole() const {
  std::string bytes;
  return !blocks_.empty() && blocks_.back().offset + blocks_.back().size == size_ &&
         std::ranges::all_of(blocks_, [&](const Block& block) { return readInto(bytes, block); });
}

} // namespace hunch::tiering
