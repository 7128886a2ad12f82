#include "runtime/code/CodeCache.h"

#include "runtime/code/CompiledCode.h"
#include "support/Check.h"

#include <sys/mman.h>

namespace hunch::runtime {

CodeCache::CodeCache(size_t reservedBytes) : size_(wholeGranules(reservedBytes)) {
  void* region =
      mmap(nullptr, mappedBytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (region == MAP_FAILED || mprotect(region, size_, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    fatal("cannot reserve executable memory for the code cache; try a smaller -XX:ReservedCodeCacheSize");
  start_ = static_cast<uint8_t*>(region);
  owners_ = reinterpret_cast<std::atomic<CompiledCode*>*>(start_ + size_);
  addGap(0, size_);
  generateStubs(*this);
  generateCoroutineStubs(*this);
}

bool CodeCache::isPermitted() {
  void* page = mmap(nullptr, 1, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return page != MAP_FAILED && munmap(page, 1) == 0;
}

CodeCache::~CodeCache() { munmap(start_, mappedBytes()); }

void CodeCache::addGap(size_t offset, size_t bytes) {
  gapsByOffset_.emplace(offset, bytes);
  gapsBySize_.emplace(bytes, offset);
}

void CodeCache::removeGap(size_t offset, size_t bytes) {
  gapsByOffset_.erase(offset);
  gapsBySize_.erase({bytes, offset});
}

uint8_t* CodeCache::allocate(size_t bytes) {
  bytes = wholeGranules(bytes);
  const std::lock_guard lock(mutex_);
  const auto bestFit = gapsBySize_.lower_bound({bytes, 0});
  if (bestFit == gapsBySize_.end()) return nullptr;
  const auto [gapBytes, offset] = *bestFit;
  removeGap(offset, gapBytes);
  if (gapBytes > bytes) addGap(offset + bytes, gapBytes - bytes);
  used_ += bytes;
  return start_ + offset;
}

void CodeCache::release(std::span<uint8_t> memory) {
  size_t start = memory.data() - start_;
  size_t end = start + wholeGranules(memory.size());
  const std::lock_guard lock(mutex_);
  used_ -= end - start;
  if (const auto after = gapsByOffset_.find(end); after != gapsByOffset_.end()) {
    end += after->second;
    removeGap(after->first, after->second);
  }
  if (auto before = gapsByOffset_.lower_bound(start); before != gapsByOffset_.begin()) {
    const auto [offset, bytes] = *--before;
    if (offset + bytes == start) {
      start = offset;
      removeGap(offset, bytes);
    }
  }
  addGap(start, end - start);
}

void CodeCache::setOwner(std::span<uint8_t> memory, CompiledCode* owner) {
  const size_t offset = memory.data() - start_;
  for (size_t done = 0; done < memory.size(); done += kGranule)
    owners_[(offset + done) / kGranule].store(owner, std::memory_order_release);
}

CompiledCode& CodeCache::adopt(std::unique_ptr<CompiledCode> code) {
  CompiledCode& adopted = *code;
  setOwner(adopted.memory, &adopted);
  const std::lock_guard lock(mutex_);
  code_.emplace(&adopted, std::move(code));
  return adopted;
}

void CodeCache::destroy(CompiledCode& code) {
  setOwner(code.memory, nullptr);
  release(code.memory);
  const std::lock_guard lock(mutex_);
  code_.erase(&code);
}

} // namespace hunch::runtime
