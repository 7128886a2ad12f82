#pragma once

#include "runtime/Value.h"
#include "runtime/classes/MethodVersion.h"

namespace hunch::runtime {

/// The instruction that a frame is at. The interpreter keeps more behind it.
struct Position {
  uint16_t bci;
};

/// The fixed part of an interpreter frame; rbp points at `callerFp`. Below it lie the slots, in descending order: the
/// locals, then the operand stack. A long or a double takes two, and its value is in the first.
struct InterpreterFrame {
  Value* sp;            ///< During a call: the slot that takes the result.
  Object* lockedObject; ///< Of a synchronized method, once it holds the lock.
  profile::MethodProfile* profile;
  const Position* position; ///< Up to date whenever the frame calls anything.
  MethodVersion* version;
  uintptr_t* callerFp;
  uintptr_t returnAddress;

  Method& method() const { return *version->method; }
  Value* slot(size_t index) { return reinterpret_cast<Value*>(this) - 1 - index; }
  uintptr_t* fp() { return reinterpret_cast<uintptr_t*>(&callerFp); }

  static InterpreterFrame& at(uintptr_t* fp) {
    return *reinterpret_cast<InterpreterFrame*>(reinterpret_cast<char*>(fp) - offsetof(InterpreterFrame, callerFp));
  }
};

/// The bytes of the fixed part that lie below rbp.
inline constexpr int32_t kInterpreterHeaderBytes = offsetof(InterpreterFrame, callerFp);

} // namespace hunch::runtime
