#include "heap/VirtualMemory.h"

#include "support/Check.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdint>
#include <cstring>

namespace hunch::heap {

namespace {

void* reserve(size_t bytes) {
  return mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

} // namespace

bool VirtualMemory::canReserve(size_t bytes) {
  void* mapping = reserve(bytes);
  return mapping != MAP_FAILED && munmap(mapping, bytes) == 0;
}

VirtualMemory::VirtualMemory(size_t bytes)
    : mapping_(reserve(bytes + kHugePageBytes)),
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
