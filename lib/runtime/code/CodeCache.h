#pragma once

#include "runtime/code/Stubs.h"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <unordered_map>

namespace hunch::runtime {

struct CompiledCode;

/// One reserved region for all generated code, so that any of it reaches any other by a direct call.
class CodeCache {
public:
  /// Reserves the region, and generates the stubs that all tiers share.
  explicit CodeCache(size_t reservedBytes);
  CodeCache(const CodeCache&) = delete;
  CodeCache& operator=(const CodeCache&) = delete;
  ~CodeCache();

  /// Whether the system allows memory that is both writable and executable. Sets errno if not.
  static bool isPermitted();

  /// Writable, executable memory, which may hold old code. Null when the cache is full.
  uint8_t* allocate(size_t bytes);
  /// Gives back memory that no code has adopted.
  void release(std::span<uint8_t> memory);

  /// Takes over code whose memory came from allocate(), and makes it known to find().
  CompiledCode& adopt(std::unique_ptr<CompiledCode> code);
  /// Frees adopted code that no thread can reach any more.
  void destroy(CompiledCode& code);

  const uint8_t* start() const { return start_; }
  size_t capacityBytes() const { return size_; }
  size_t usedBytes() const { return used_; }

  /// The compiled code that holds `pc`, or null. Takes no lock.
  CompiledCode* find(uintptr_t pc) const {
    const uintptr_t offset = pc - reinterpret_cast<uintptr_t>(start_);
    return offset < size_ ? owners_[offset / kGranule].load(std::memory_order_acquire) : nullptr;
  }

  Stubs& stubs() { return stubs_; }

  /// The alignment of each allocation.
  static constexpr size_t kGranule = 128;
  /// What an allocation of that size takes.
  static size_t wholeGranules(size_t bytes) { return (bytes + kGranule - 1) & ~(kGranule - 1); }

private:
  void setOwner(std::span<uint8_t> memory, CompiledCode* owner);
  void addGap(size_t offset, size_t bytes);
  void removeGap(size_t offset, size_t bytes);
  size_t mappedBytes() const { return size_ + (size_ / kGranule * sizeof(*owners_)); }

  size_t size_;
  uint8_t* start_;
  std::atomic<CompiledCode*>* owners_; ///< By granule.
  std::mutex mutex_;
  std::atomic<size_t> used_ = 0;
  std::map<size_t, size_t> gapsByOffset_;          ///< Each with its size.
  std::set<std::pair<size_t, size_t>> gapsBySize_; ///< Each with its offset.
  std::unordered_map<const CompiledCode*, std::unique_ptr<CompiledCode>> code_;
  Stubs stubs_;
};

} // namespace hunch::runtime
