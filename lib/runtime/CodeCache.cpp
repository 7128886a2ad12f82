#include "runtime/CodeCache.h"

#include "runtime/CompiledCode.h"
#include "support/Check.h"

#include <sys/mman.h>

namespace hunch::runtime {

namespace {

size_t wholeGranules(size_t bytes) { return (bytes + CodeCache::kGranule - 1) & ~(CodeCache::kGranule - 1); }

} // namespace

CodeCache::CodeCache(size_t reservedBytes) : size_(wholeGranules(reservedBytes)) {
  void* region =
      mmap(nullptr, mappedBytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (region == MAP_FAILED || mprotect(region, size_, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
    fatal("cannot reserve executable memory for the code cache; try a smaller -XX:ReservedCodeCacheSize");
  start_ = static_cast<uint8_t*>(region);
  owners_ = reinterpret_cast<std::atomic<CompiledCode*>*>(start_ + size_);
  generateStubs(*this);
}

CodeCache::~CodeCache() { munmap(start_, mappedBytes()); }

uint8_t* CodeCache::allocate(size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (wholeGranules(bytes) > size_ - used_) return nullptr;
  uint8_t* memory = start_ + used_;
  used_ += wholeGranules(bytes);
  return memory;
}

CompiledCode& CodeCache::adopt(std::unique_ptr<CompiledCode> code) {
  const size_t offset = code->memory.data() - start_;
  for (size_t done = 0; done < code->memory.size(); done += kGranule)
    owners_[(offset + done) / kGranule].store(code.get(), std::memory_order_release);
  const std::lock_guard lock(mutex_);
  return *code_.emplace_back(std::move(code));
}

} // namespace hunch::runtime
