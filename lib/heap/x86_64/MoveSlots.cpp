// Every move starts and ends between two slots. The processor divides a wide move only at the end of a cache line,
// which is between two slots as well. The moves are `volatile`, so that the compiler does not call memmove for them.
#include "heap/MoveSlots.h"

namespace hunch::heap {

namespace {

/// `Bytes` of memory in one register.
template <size_t Bytes>
struct Piece {
  using Bits [[gnu::vector_size(Bytes), gnu::aligned(sizeof(uint32_t))]] = uint32_t;

  [[gnu::always_inline]] void load(const char* from) { bits = *reinterpret_cast<const volatile Bits*>(from); }
  [[gnu::always_inline]] void store(char* to) const { *reinterpret_cast<volatile Bits*>(to) = bits; }

  Bits bits;
};

/// Two pieces side by side.
template <class Half>
struct Pair {
  [[gnu::always_inline]] void load(const char* from) {
    low.load(from);
    high.load(from + sizeof(Half));
  }
  [[gnu::always_inline]] void store(char* to) const {
    low.store(to);
    high.store(to + sizeof(Half));
  }

  Half low;
  Half high;
};

/// Moves the first and the last block of a range, which cover it if it is at most two blocks long. The ranges may
/// overlap, so `middle` runs after the loads and before the stores.
template <class Block>
[[gnu::always_inline]] inline void moveEnds(char* to, const char* from, size_t bytes, auto middle) {
  Block first;
  Block last;
  first.load(from);
  last.load(from + bytes - sizeof(Block));
  middle();
  first.store(to);
  last.store(to + bytes - sizeof(Block));
}

/// For a range that is longer than a `Block`.
template <class Block>
[[gnu::always_inline]] inline void moveBlocks(char* to, const char* from, size_t bytes) {
  constexpr size_t kBlock = sizeof(Block);
  moveEnds<Block>(to, from, bytes, [&]() __attribute__((always_inline)) {
    const auto moveAt = [&](size_t offset) __attribute__((always_inline)) {
      Block block;
      block.load(from + offset);
      block.store(to + offset);
    };
    // The stores are aligned: one that straddles two cache lines costs twice as much.
    if (static_cast<size_t>(to - from) >= bytes) {
      for (size_t done = kBlock - (reinterpret_cast<uintptr_t>(to) % kBlock); done + kBlock < bytes; done += kBlock)
        moveAt(done);
    } else {
      for (size_t left = bytes - (reinterpret_cast<uintptr_t>(to + bytes) % kBlock); left > kBlock; left -= kBlock)
        moveAt(left - kBlock);
    }
  });
}

[[gnu::target("avx2")]] void moveWithAvx(char* to, const char* from, size_t bytes) {
  if (bytes <= 64) return moveEnds<Piece<32>>(to, from, bytes, [] {});
  if (bytes <= 256) return moveBlocks<Pair<Piece<32>>>(to, from, bytes);
  moveBlocks<Pair<Pair<Piece<32>>>>(to, from, bytes);
}

} // namespace

void moveSlots(HeapSlot to, HeapSlot from, size_t bytes) {
  if (bytes > 32) {
    if (__builtin_cpu_supports("avx2")) return moveWithAvx(to.address(), from.address(), bytes);
    moveBlocks<Pair<Piece<16>>>(to.address(), from.address(), bytes);
  } else if (bytes >= 16) {
    moveEnds<Piece<16>>(to.address(), from.address(), bytes, [] {});
  } else if (bytes >= 8) {
    moveEnds<Piece<8>>(to.address(), from.address(), bytes, [] {});
  } else if (bytes != 0) {
    moveEnds<Piece<4>>(to.address(), from.address(), bytes, [] {});
  }
}

} // namespace hunch::heap
