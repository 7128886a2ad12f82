#include "runtime/threads/ThreadStack.h"

#include "runtime/faults/CrashReport.h"
#include "support/Flags.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <utility>

namespace hunch::runtime {
namespace {

thread_local const SpareStack* spareInUse = nullptr;

/// Only a recursion deeper than this is worth giving pages back.
constexpr size_t kUsualDepthBytes = 4 * kMiB;

/// A stack whose bounds are unknown is taken to be small.
uintptr_t lowestStackAddress() {
  const StackBounds bounds = stackOfThisThread();
  return bounds.size != 0 ? bounds.lowest : reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - kMiB;
}

} // namespace

StackBounds findThreadStack() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<uintptr_t>(lowest), size};
}

StackBounds stackOfThisThread() {
  thread_local const StackBounds bounds = findThreadStack();
  return bounds;
}

StackBounds currentStack() { return spareInUse ? spareInUse->bounds() : stackOfThisThread(); }

size_t stackBytesFor(size_t askedBytes) {
  // A recursion long enough to fill more than this ends in tier 4, whose frames are no larger than HotSpot's.
  constexpr size_t kMostInBaselineFrames = 32 * kMiB;
  askedBytes = std::min(askedBytes, kMaxSizeFlag);
  return 2 * (askedBytes + std::min(askedBytes, kMostInBaselineFrames));
}

uintptr_t claimStack(size_t stackBytes) {
  thread_local const SignalStack signalStack;
  thread_local const uintptr_t ownLowest = lowestStackAddress();
  const uintptr_t lowest = spareInUse ? spareInUse->bounds().lowest : ownLowest;
  const auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  const size_t available = top - lowest;
  return top - std::min(available - std::min(kStackReserve, available / 4 * 3), stackBytes);
}

SpareStack::Use::Use(const SpareStack& stack) : outer_(std::exchange(spareInUse, &stack)) {}
SpareStack::Use::~Use() { spareInUse = outer_; }

std::unique_ptr<SpareStack> SpareStack::create(size_t stackBytes) {
  const size_t bytes = ((stackBytes / kGuardBytes + 2) * kGuardBytes) + kStackReserve;
  void* start =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  mprotect(start, kGuardBytes, PROT_NONE);
  return std::unique_ptr<SpareStack>(new SpareStack(reinterpret_cast<uintptr_t>(start), bytes));
}

void SpareStack::releaseUnused() const {
  const void* here = __builtin_frame_address(0);
  const size_t freeBytes = bounds().contains(here) ? reinterpret_cast<uintptr_t>(here) - start_ : bytes_;
  if (freeBytes > kUsualDepthBytes)
    madvise(reinterpret_cast<void*>(start_), (freeBytes - kUsualDepthBytes) / kGuardBytes * kGuardBytes, MADV_DONTNEED);
}

SpareStack::~SpareStack() { munmap(reinterpret_cast<void*>(start_), bytes_); }

} // namespace hunch::runtime
