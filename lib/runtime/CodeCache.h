#pragma once

#include "runtime/Stubs.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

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

  /// Writable, executable memory. Null when the cache is full.
  uint8_t* allocate(size_t bytes);

  /// Takes over code whose memory came from allocate(), and makes it known to find().
  CompiledCode& adopt(std::unique_ptr<CompiledCode> code);

  /// The compiled code that holds `pc`, or null. Takes no lock.
  CompiledCode* find(uintptr_t pc) const {
    const uintptr_t offset = pc - reinterpret_cast<uintptr_t>(start_);
    return offset < size_ ? owners_[offset / kGranule].load(std::memory_order_acquire) : nullptr;
  }

  Stubs& stubs() { return stubs_; }

  /// The alignment of each allocation.
  static constexpr size_t kGranule = 256;

private:
  size_t mappedBytes() const { return size_ + (size_ / kGranule * sizeof(*owners_)); }

  size_t size_;
  uint8_t* start_;
  std::atomic<CompiledCode*>* owners_; ///< By granule.
  std::mutex mutex_;
  size_t used_ = 0;
  std::vector<std::unique_ptr<CompiledCode>> code_;
  Stubs stubs_;
};

} // namespace hunch::runtime
