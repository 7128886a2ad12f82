#include "support/Prefault.h"

#include <cstdint>
#include <cstdlib>
#include <sys/mman.h>
#include <unistd.h>

namespace hunch {

void prefault(std::span<char> memory) {
  const size_t lead = reinterpret_cast<uintptr_t>(memory.data()) % getpagesize();
  madvise(memory.data() - lead, memory.size() + lead, MADV_POPULATE_WRITE);
}

std::span<char> growMallocArena(size_t bytes) {
  // The first block is mapped apart. Freeing it teaches glibc to take the second from the arena, and to keep it there.
  volatile uintptr_t start = 0;
  for (int round = 0; round < 2; ++round) {
    void* block = std::malloc(bytes);
    start = reinterpret_cast<uintptr_t>(block);
    std::free(block);
  }
  return {reinterpret_cast<char*>(start), start != 0 ? bytes : 0};
}

} // namespace hunch
