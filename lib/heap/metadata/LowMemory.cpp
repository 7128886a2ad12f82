#include "heap/metadata/LowMemory.h"

#include <sys/mman.h>

#include <atomic>
#include <mutex>

namespace hunch::heap {

namespace {

/// Several times what the largest class needs.
constexpr size_t kSpareBlockBytes = size_t{48} << 20;
constexpr size_t kSpareBlocks = static_cast<size_t>(LowMemoryLevel::Ample);
constexpr size_t kSearchStep = size_t{1} << 20;

std::mutex spareLock;
void* spareBlocks[kSpareBlocks];
std::atomic<size_t> spareCount = 0;

/// Emulators and sandboxes may take MAP_32BIT, or an address, as a mere hint.
bool keepIfInRange(void* memory, size_t bytes) {
  if (memory == MAP_FAILED) return false;
  const auto start = reinterpret_cast<uintptr_t>(memory);
  if (start >= kLowMemoryStart && start + bytes <= kLowMemoryEnd) return true;
  munmap(memory, bytes);
  return false;
}

void* tryToMap(size_t bytes, int protection) {
  constexpr int kAnonymous = MAP_PRIVATE | MAP_ANONYMOUS;
  void* memory = mmap(nullptr, bytes, protection, kAnonymous | MAP_32BIT, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  for (uintptr_t wanted = kLowMemoryStart; !keepIfInRange(memory, bytes); wanted += kSearchStep) {
    if (wanted + bytes > kLowMemoryEnd) return nullptr;
    memory = mmap(reinterpret_cast<void*>(wanted), bytes, protection, kAnonymous | MAP_FIXED_NOREPLACE, -1, 0);
  }
  return memory;
}

} // namespace

LowMemoryLevel lowMemoryLevel() {
  if (spareCount == kSpareBlocks) [[likely]]
    return LowMemoryLevel::Ample;
  // An engine may have ended since the blocks were given up.
  const std::scoped_lock lock(spareLock);
  while (spareCount < kSpareBlocks) {
    void* block = tryToMap(kSpareBlockBytes, PROT_NONE);
    if (!block) break;
    spareBlocks[spareCount++] = block;
  }
  return static_cast<LowMemoryLevel>(spareCount.load());
}

void* mapLowMemory(size_t bytes) {
  const std::scoped_lock lock(spareLock);
  void* memory = tryToMap(bytes, PROT_READ | PROT_WRITE);
  while (!memory && spareCount > 0) {
    munmap(spareBlocks[--spareCount], kSpareBlockBytes);
    memory = tryToMap(bytes, PROT_READ | PROT_WRITE);
  }
  return memory;
}

} // namespace hunch::heap
