#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace hunch::runtime {

class Class;
class Method;

/// Finds the array stores that may rewrite an element of a stable array, so that no other store need look for that.
/// They are those whose array was read from a @Stable field, or its getter, in the same class: by the method itself, or
/// by one that has passed the array on. Any thread may use it, in any state.
class StableStores {
public:
  /// A class with a stable array has been loaded. Until then no method is analyzed.
  void enable() { isEnabled_ = true; }

  /// Of the array store at `bci`. While a class that it depends on is not loaded, the answer is yes.
  bool mayRewrite(const Method& from, uint32_t bci);

  void forgetDyingClasses();

private:
  /// For each store, the constant pool's references to the fields that its array may have come from.
  using Origins = std::map<std::pair<const Method*, uint32_t>, std::vector<uint32_t>>;

  static Origins findOrigins(const Class& type);

  std::atomic<bool> isEnabled_ = false;
  std::mutex mutex_;
  std::unordered_map<const Class*, Origins> classes_;
};

} // namespace hunch::runtime
