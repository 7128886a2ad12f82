#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace hunch::runtime {

/// The stack kept free under a thread's limit, for native code, the VM and the frames that a trap builds.
inline constexpr size_t kStackReserve = size_t{256} * 1024;

/// The room that guest frames get where -Xss or a thread's constructor asks for `askedBytes`. Programs choose those
/// sizes by the depth that they give on HotSpot, whose compiled frames are smaller than baseline frames here.
size_t stackBytesFor(size_t askedBytes);

struct StackBounds {
  uintptr_t lowest = 0;
  size_t size = 0;

  bool contains(const void* address) const { return reinterpret_cast<uintptr_t>(address) - lowest < size; }
};

/// Those of the calling native thread. Empty if the system does not tell: for the process's first stack they come from
/// /proc, which may be missing.
StackBounds findThreadStack();

/// The same, looked up once for each thread.
StackBounds stackOfThisThread();

/// Those of the stack that the caller is on: the thread's own, or a SpareStack.
StackBounds currentStack();

/// Readies the calling native thread for guest frames, and returns the lowest address that they may have: `stackBytes`
/// below the caller, or as far as its stack allows.
uintptr_t claimStack(size_t stackBytes);

/// A stack for the guest frames of a native thread whose own is too small.
class SpareStack {
public:
  /// Marks the time that the calling native thread spends on it.
  class Use {
  public:
    explicit Use(const SpareStack& stack);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();

  private:
    const SpareStack* outer_;
  };

  /// Null if the system has no room.
  static std::unique_ptr<SpareStack> create(size_t stackBytes);
  SpareStack(const SpareStack&) = delete;
  SpareStack& operator=(const SpareStack&) = delete;
  ~SpareStack();

  uintptr_t top() const { return start_ + bytes_; }
  /// The lowest address for guest frames.
  uintptr_t limit() const { return start_ + kGuardBytes + kStackReserve; }
  StackBounds bounds() const { return {start_ + kGuardBytes, bytes_ - kGuardBytes}; }

  /// Gives the system back the pages that the calling thread has left, if it is on this stack or nobody is.
  void releaseUnused() const;

private:
  static constexpr size_t kGuardBytes = size_t{64} * 1024;

  SpareStack(uintptr_t start, size_t bytes) : start_(start), bytes_(bytes) {}

  uintptr_t start_;
  size_t bytes_;
};

} // namespace hunch::runtime
