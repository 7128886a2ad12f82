#pragma once

#include "runtime/classes/KeptClasses.h"
#include "runtime/linking/Resolution.h"

#include <mutex>
#include <unordered_map>

namespace hunch::runtime {

/// Classes that an embedder can take back and define again, as a REPL does.
///
/// A unit is a mortal loader that stands on a base loader. All of them see the classes of the *current* units, and
/// share their packages. A loader uses another's class in one of two ways:
///
/// - It *binds* the name, as the JVM's loaders do: for good, which keeps the class alive.
/// - An `invokestatic` of a name that its loader has not bound only *follows* the name. The link keeps nothing alive,
///   and is undone when the unit stops being current.
///
/// Callers are Running.
class Units {
public:
  /// Null unless a current unit has such a class.
  Class* find(std::string_view name) const;

  /// In one step, takes back the names of the current unit `old` and makes `fresh` current, with its classes. Either
  /// may be null. Objects may move.
  void replace(Thread& thread, ClassLoader* old, ClassLoader* fresh, std::span<Class* const> classes);

  /// Stores a link that follows a name to `unit` in `link`, which belongs to `caller`. Returns it, or null if the unit
  /// is no longer current. The result is good until the next safepoint.
  const ResolvedCall* follow(ClassLoader& unit, ResolvedCall call, const Class& caller, std::atomic<void*>& link);

  void forgetDyingCallers();

private:
  struct Follower {
    const Class* caller;
    std::atomic<void*>* link;
  };

  struct Unit {
    KeptClasses kept;
    std::vector<Class*> classes;
    /// One for each target, since callers come and go.
    std::unordered_map<const Method*, ResolvedCall*> calls;
    std::vector<Follower> followers;
  };

  void replaceLocked(ClassLoader* old, ClassLoader* fresh, std::span<Class* const> classes);

  mutable std::mutex mutex_;
  std::unordered_map<const ClassLoader*, Unit> current_;
  std::unordered_map<std::string_view, Class*> classesByName_;
};

} // namespace hunch::runtime
