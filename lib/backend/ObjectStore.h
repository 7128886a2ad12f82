#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hunch::backend {

/// A hash of all that the back end reads of a lowered graph.
using GraphKey = std::array<uint64_t, 2>;

/// Keeps the object files that LLVM makes. One store must serve only one build, one processor and one set of flags.
class ObjectStore {
public:
  virtual ~ObjectStore() = default;

  virtual std::optional<std::string> find(const GraphKey& key) = 0;
  /// If not, a graph that has no object is a premature compilation.
  virtual bool takesNewObjects() const = 0;
  virtual void add(const GraphKey& key, std::string_view object) = 0;
};

} // namespace hunch::backend
