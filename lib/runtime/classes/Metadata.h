#pragma once

#include "heap/metadata/MetadataArena.h"

#include <algorithm>
#include <memory>
#include <string_view>

// Putting the parts of classes into the arena.
namespace hunch::runtime {

template <class T>
std::span<T> constructArray(heap::MetadataArena& arena, size_t count) {
  if (count == 0) return {};
  const std::span<T> elements = arena.allocateArray<T>(count);
  std::uninitialized_value_construct(elements.begin(), elements.end());
  return elements;
}

template <class T>
std::span<T> copyToArena(heap::MetadataArena& arena, const std::vector<T>& elements) {
  const std::span<T> copy = constructArray<T>(arena, elements.size());
  std::ranges::copy(elements, copy.begin());
  return copy;
}

inline std::string_view copyToArena(heap::MetadataArena& arena, std::string_view text) {
  const std::span<char> copy = arena.allocateArray<char>(text.size() + 1);
  std::ranges::copy(text, copy.begin());
  return {copy.data(), text.size()};
}

} // namespace hunch::runtime
