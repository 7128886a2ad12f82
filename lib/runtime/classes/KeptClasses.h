#pragma once

#include <vector>

namespace hunch::runtime {

class Class;
class MetadataOwner;
class MethodVersion;

/// Keeps classes from being unloaded for its lifetime. C++ code needs one to hold a class across a safepoint, unless a
/// frame, an object or another class that it holds leads there.
///
/// Only a Running thread may add to it. Any thread may destroy it, in any state.
class KeptClasses {
public:
  KeptClasses() = default;
  explicit KeptClasses(const Class& type) { add(type); }
  KeptClasses(const KeptClasses&) = delete;
  KeptClasses& operator=(const KeptClasses&) = delete;
  ~KeptClasses();

  void add(MetadataOwner& owner);
  void add(const Class& type);
  void add(const MethodVersion& version);

private:
  std::vector<MetadataOwner*> owners_;
};

} // namespace hunch::runtime
