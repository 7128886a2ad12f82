#include "heap/metadata/LowMemory.h"

#include <sys/mman.h>

#include <atomic>
#include <mutex>
#include <utility>

namespace hunch::heap {

namespace {

/// The spare memory is in pieces, so that most of it can be taken back although some metadata has stayed there.
constexpr size_t kPieceBytes = size_t{4} << 20;
constexpr size_t kAllPieces = 28;
/// Each level lasts for several times what the largest class needs.
constexpr size_t kAmplePieces = 24;
constexpr size_t kShortPieces = 12;
constexpr size_t kSearchStep = size_t{1} << 20;

std::mutex spareLock;
char* sparePieces[kAllPieces];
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
  if (spareCount >= kAmplePieces) [[likely]]
    return LowMemoryLevel::Ample;
  // Classes may have been unloaded, or an engine ended, since the pieces were given up.
  const std::scoped_lock lock(spareLock);
  for (size_t run = kAllPieces - spareCount; spareCount < kAllPieces;) {
    auto* memory = static_cast<char*>(tryToMap(run * kPieceBytes, PROT_NONE));
    if (!memory && std::exchange(run, 1) == 1) break;
    for (size_t piece = 0; memory && piece < run; ++piece) sparePieces[spareCount++] = memory + (piece * kPieceBytes);
  }
  if (spareCount >= kAmplePieces) return LowMemoryLevel::Ample;
  return spareCount >= kShortPieces ? LowMemoryLevel::Short : LowMemoryLevel::Exhausted;
}

void* mapLowMemory(size_t bytes) {
  const std::scoped_lock lock(spareLock);
  void* memory = tryToMap(bytes, PROT_READ | PROT_WRITE);
  while (!memory && spareCount > 0) {
    munmap(sparePieces[--spareCount], kPieceBytes);
    memory = tryToMap(bytes, PROT_READ | PROT_WRITE);
  }
  return memory;
}

} // namespace hunch::heap
