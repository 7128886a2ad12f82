#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <mutex>

namespace hunch::runtime {
class Class;
class ClassLoader;
} // namespace hunch::runtime

namespace hunch::tiering {

/// Gives each class its Class::identity, and finds classes by that. Its callers are Running.
class ClassIndex {
public:
  void add(runtime::Class& type);
  /// Several loaders may have classes of the same bytes. This picks the likeliest for code in `user`.
  runtime::Class* find(uint64_t identity, runtime::Class& user) const;
  void forgetDyingClasses();

private:
  runtime::Class* findIn(uint64_t identity, const runtime::ClassLoader& loader) const;

  mutable std::mutex mutex_;
  llvm::DenseMap<uint64_t, llvm::SmallVector<runtime::Class*, 1>> classes_;
};

} // namespace hunch::tiering
