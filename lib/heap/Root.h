#pragma once

#include <cstddef>

namespace hunch::heap {

class Object;

/// A place outside the heap that holds a reference: a handle, a static field, a slot of a frame. It always holds a full
/// pointer, and a write to it needs no barrier. Compare HeapSlot.
class Root {
public:
  Root() = default;
  Root(std::nullptr_t) {}
  explicit Root(Object** place) : place_(place) {}

  Object*& operator*() const { return *place_; }
  Object** address() const { return place_; }

  /// Whether it names a place. The place may hold null all the same.
  explicit operator bool() const { return place_ != nullptr; }
  friend bool operator==(Root, Root) = default;

private:
  Object** place_ = nullptr;
};

} // namespace hunch::heap
