#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace hunch::heap {

class MetadataPool;

/// Zeroed memory below 2 GiB that never moves, for shapes and whatever else code names by a 32-bit address.
/// Thread-safe. Everything is freed with the arena.
class MetadataArena {
public:
  /// What it takes counts in `account` while it lives.
  MetadataArena(MetadataPool& pool, std::atomic<size_t>& account) : pool_(pool), account_(account) {}
  MetadataArena(const MetadataArena&) = delete;
  MetadataArena& operator=(const MetadataArena&) = delete;
  ~MetadataArena();

  void* allocate(size_t bytes, size_t alignment = alignof(std::max_align_t));

  /// Counts memory that lies elsewhere, and that something in the arena owns.
  void charge(size_t bytes);

  /// Constructs a T. Its destructor runs when the arena dies, newest first.
  template <class T, class... Arguments>
  T* create(Arguments&&... arguments) {
    return createWithTail<T>(0, std::forward<Arguments>(arguments)...);
  }

  /// As create, with `tailBytes` zeroed bytes behind the object.
  template <class T, class... Arguments>
  T* createWithTail(size_t tailBytes, Arguments&&... arguments) {
    T* object = new (allocate(sizeof(T) + tailBytes, alignof(T))) T(std::forward<Arguments>(arguments)...);
    if constexpr (!std::is_trivially_destructible_v<T>)
      addDestructor(object, [](void* dying) { static_cast<T*>(dying)->~T(); });
    return object;
  }

  /// `count` zeroed elements.
  template <class T>
  std::span<T> allocateArray(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    return {static_cast<T*>(allocate(count * sizeof(T), alignof(T))), count};
  }

private:
  using Destructor = void (*)(void*);
  void addDestructor(void* object, Destructor destructor);

  MetadataPool& pool_;
  std::atomic<size_t>& account_;
  std::mutex mutex_;
  std::vector<std::span<char>> chunks_;
  std::vector<std::pair<void*, Destructor>> destructors_;
  void* next_ = nullptr;
  size_t remaining_ = 0;
  size_t takenBytes_ = 0;
  std::atomic<size_t> chargedBytes_ = 0; ///< Those too.
};

} // namespace hunch::heap
