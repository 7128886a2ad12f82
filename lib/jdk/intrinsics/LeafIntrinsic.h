#pragma once

#include "codegen/LeafIntrinsic.h"

namespace hunch::jdk {

using codegen::addLeaf;

inline bool isRange(const heap::Array* array, int32_t from, int64_t to) {
  return array && from >= 0 && from <= to && to <= array->length();
}

inline bool hasElements(const heap::Array* array, int32_t from, int32_t count) {
  return isRange(array, from, int64_t{from} + count);
}

} // namespace hunch::jdk
