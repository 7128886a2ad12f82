#include "heap/VirtualMemory.h"

#include "support/Check.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>

namespace hunch::heap {

namespace {

constexpr size_t kSearchStep = size_t{256} << 20;

void* reserve(size_t bytes, uintptr_t hint = 0) {
  return mmap(reinterpret_cast<void*>(hint), bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
              -1, 0);
}

void* reserveBetween(size_t bytes, uintptr_t lowest, uintptr_t highest) {
  for (uintptr_t wanted = alignToHugePage(std::max<uintptr_t>(lowest, 1)); wanted + bytes <= highest;
       wanted += kSearchStep) {
    void* mapping = reserve(bytes, wanted);
    if (mapping == MAP_FAILED || reinterpret_cast<uintptr_t>(mapping) == wanted) return mapping;
    munmap(mapping, bytes);
  }
  return reserve(bytes);
}

} // namespace

bool VirtualMemory::canReserve(size_t bytes) {
  void* mapping = reserve(bytes);
  return mapping != MAP_FAILED && munmap(mapping, bytes) == 0;
}

VirtualMemory::VirtualMemory(size_t bytes, uintptr_t lowest, uintptr_t highest)
    : mapping_(reserveBetween(bytes + kHugePageBytes, lowest, highest)),
      start_(reinterpret_cast<char*>(alignToHugePage(reinterpret_cast<uintptr_t>(mapping_)))), size_(bytes) {
  if (mapping_ == MAP_FAILED)
    fatal(fmt::format("could not reserve {} MiB of addresses for the heap ({}); try a smaller -Xmx", bytes >> 20,
                      std::strerror(errno)));
}

VirtualMemory::~VirtualMemory() { munmap(mapping_, size_ + kHugePageBytes); }

void VirtualMemory::preferHugePages() { madvise(start_, size_, MADV_HUGEPAGE); }

void VirtualMemory::release(char* start, size_t bytes) {
  // Only locked pages cannot be given back, but allocation relies on the zeros.
  if (madvise(start, bytes, MADV_DONTNEED) != 0) std::memset(start, 0, bytes);
}

} // namespace hunch::heap
