#pragma once

#include <atomic>
#include <span>

namespace hunch::bytecode {
struct ClassFile;
}

namespace hunch::runtime {

class Class;
class Method;

/// One class file of a class: the one that defined it, or one that has redefined it since. An instruction names
/// constants of its own method's revision, so a frame can go on in a body that has been replaced.
struct Revision {
  Class* holder = nullptr;
  const bytecode::ClassFile* file = nullptr;
  /// What each constant has resolved to: see Resolution.h.
  std::atomic<void*>* resolved = nullptr;
  /// The first revision has Class::methods. A later one has their replacements, in the same order.
  std::span<Method> methods;
  Revision* previous = nullptr;
};

} // namespace hunch::runtime
