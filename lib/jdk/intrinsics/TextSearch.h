#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace hunch::jdk {

/// Finds a pattern in a text. It tests four of the pattern's characters at many places at once, which leaves few to
/// compare in full, even in a small alphabet. No `Wanted` is wider than a `Char`.
template <class Char, class Wanted>
class TextSearch {
public:
  /// The pattern is not empty.
  TextSearch(const Char* text, const Wanted* pattern, int64_t length)
      : text_(text), pattern_(pattern), length_(length) {}

  // These take the places at which the pattern may start, of which `to` is none, and give one or -1.
  [[gnu::always_inline]] int64_t findFirst(int64_t from, int64_t to) const {
    for (; to - from >= kLanes; from += kLanes)
      for (Mask hits = findLikely(from); hits != 0; hits &= hits - 1)
        if (const int64_t at = from + std::countr_zero(hits); isAt(at)) return at;
    for (; from < to; ++from)
      if (isAt(from)) return from;
    return -1;
  }

  [[gnu::always_inline]] int64_t findLast(int64_t to) const {
    for (; to >= kLanes; to -= kLanes)
      for (Mask hits = findLikely(to - kLanes); hits != 0; hits ^= std::bit_floor(hits))
        if (const int64_t at = to - 1 - std::countl_zero(hits); isAt(at)) return at;
    while (--to >= 0)
      if (isAt(to)) return to;
    return -1;
  }

private:
  using Mask = uint32_t;
  static constexpr int64_t kLanes = 32;
  using Chars = Char __attribute__((ext_vector_type(kLanes)));
  using Flags = bool __attribute__((ext_vector_type(kLanes)));

  /// A bit for each place from `from` on.
  [[gnu::always_inline]] Mask findLikely(int64_t from) const {
    Chars differences = {};
    for (const int64_t index : {int64_t{0}, length_ / 3, 2 * length_ / 3, length_ - 1}) {
      Chars chars;
      std::memcpy(&chars, text_ + from + index, sizeof chars);
      differences |= chars ^ static_cast<Char>(pattern_[index]);
    }
    return __builtin_bit_cast(Mask, __builtin_convertvector(differences == 0, Flags));
  }

  [[gnu::always_inline]] bool isAt(int64_t at) const {
    return text_[at] == pattern_[0] && std::equal(pattern_, pattern_ + length_, text_ + at);
  }

  const Char* const text_;
  const Wanted* const pattern_;
  const int64_t length_;
};

} // namespace hunch::jdk
