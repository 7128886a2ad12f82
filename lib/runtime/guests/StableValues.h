#pragma once

#include "runtime/code/Assumption.h"
#include "runtime/guests/ObjectTable.h"

#include <mutex>

namespace hunch::runtime {

class Method;
struct Field;

/// Lets a program rewrite what it has annotated as @Stable, as a tree does that replaces its own nodes, or bytecode
/// that is quickened. Code that has folded a value relies on an assumption about its holder, and each write that
/// changes a value other than zero breaks that.
///
/// Most programs never do. So until one has, a single assumption serves for all holders.
class StableValues {
public:
  /// The assumption that the holder's stable values stay as they are read next. Null for one that keeps changing.
  /// A static's holder is the mirror of its class. The caller is Running.
  const Assumption* watch(Object* holder);

  /// Call it after such a write, and before the next instruction. Objects may move.
  void announceRewrite(Thread& thread, Object* holder);

  // The world is stopped for these two.
  void visitWeakRoots(heap::RootVisitor& visitor) { watched_.visitWeakRoots(visitor); }
  void collectionEnded() { watched_.collectionEnded(); }

private:
  Assumption noneIsRewritten_;
  std::mutex mutex_;
  /// A row counts the assumptions that its holder has broken.
  ObjectTable<Assumption> watched_;
};

/// Whether a `putfield` or a `putstatic` in `from` must look for a rewrite.
bool mayRewrite(const Method& from, const Field& field);

} // namespace hunch::runtime
