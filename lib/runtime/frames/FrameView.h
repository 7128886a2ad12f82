#pragma once

#include <cstdint>

namespace hunch::runtime {

struct CompiledCode;
struct StackMap;

/// A physical frame, on a stack or in a coroutine.
struct FrameView {
  /// Both are null in a frame that has the interpreter's layout.
  const CompiledCode* code;
  const StackMap* site;
  uintptr_t* fp;
  uintptr_t* sp;
  uint8_t tier;
};

} // namespace hunch::runtime
