#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hunch::bytecode {

/// A set of the integers below a fixed size.
class BitSet {
public:
  BitSet() = default;
  explicit BitSet(size_t size) : words_((size + 63) / 64), size_(size) {}

  size_t size() const { return size_; }
  bool test(size_t i) const { return (words_[i / 64] >> (i % 64) & 1) != 0; }
  bool operator[](size_t i) const { return test(i); }
  void set(size_t i) { words_[i / 64] |= uint64_t{1} << (i % 64); }
  void reset(size_t i) { words_[i / 64] &= ~(uint64_t{1} << (i % 64)); }

  /// Adds the members of a set of the same size, given as its words.
  void unite(std::span<const uint64_t> words) {
    for (size_t w = 0; w < words_.size(); ++w) words_[w] |= words[w];
  }
  void unite(const BitSet& other) { unite(other.words_); }

  /// Calls `visit` with each member, in ascending order.
  template <class Visit>
  void forEach(Visit visit) const {
    for (size_t w = 0; w < words_.size(); ++w)
      for (uint64_t rest = words_[w]; rest != 0; rest &= rest - 1) visit((w * 64) + std::countr_zero(rest));
  }

  friend bool operator==(const BitSet&, const BitSet&) = default;

private:
  std::vector<uint64_t> words_;
  size_t size_ = 0;
};

} // namespace hunch::bytecode
