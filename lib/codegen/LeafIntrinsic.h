#pragma once

#include "codegen/Intrinsics.h"

namespace hunch::codegen {

/// Has the compilers call `Function` in place of a method. It takes the thread and at most six arguments.
template <auto Function, runtime::SlowPath::Effects Effects>
void addLeaf(Intrinsics& intrinsics, std::string_view className, std::string_view name, std::string_view descriptor,
             Intrinsic intrinsic = {Intrinsic::Kind::Leaf}) {
  static const runtime::SlowPath leaf{name, reinterpret_cast<const void*>(Function), Effects};
  intrinsic.slowPath = &leaf;
  intrinsics.add(className, name, descriptor, intrinsic);
}

} // namespace hunch::codegen
