#pragma once

#include "codegen/Intrinsics.h"

namespace hunch::jdk {

/// Has the compilers call `Function` in place of a method. It takes the thread and at most six arguments.
template <auto Function, runtime::SlowPath::Effects Effects>
void addLeaf(codegen::Intrinsics& intrinsics, std::string_view className, std::string_view name,
             std::string_view descriptor, codegen::Intrinsic intrinsic = {codegen::Intrinsic::Kind::Leaf}) {
  static const runtime::SlowPath leaf{name, reinterpret_cast<const void*>(Function), Effects};
  intrinsic.slowPath = &leaf;
  intrinsics.add(className, name, descriptor, intrinsic);
}

inline bool isRange(const heap::Array* array, int32_t from, int64_t to) {
  return array && from >= 0 && from <= to && to <= array->length();
}

inline bool hasElements(const heap::Array* array, int32_t from, int32_t count) {
  return isRange(array, from, int64_t{from} + count);
}

} // namespace hunch::jdk
