#pragma once

#include "jdk/Guest.h"

#include <list>
#include <map>
#include <mutex>
#include <set>

namespace hunch::jdk {

/// Asks the security manager, if there is one, whether code may use the package of a class that it has named.
class PackageAccess {
public:
  /// `loader` was asked for `target` on behalf of code in `domain`. A null domain may use everything.
  bool check(Thread& thread, const ClassLoader& loader, Object* domain, const Class& target);

  void forgetDyingClasses(runtime::Engine& engine);

private:
  /// What the code of one protection domain has been allowed. That includes its uses from before there was a manager:
  /// on HotSpot those stay allowed, and programs rely on it.
  struct Uses {
    Root domain; ///< Weak.
    /// By the loader that was asked, which keeps them alive.
    std::map<const ClassLoader*, std::set<const Class*>> classes;
  };

  std::mutex mutex_;
  std::list<Uses> uses_;
};

/// Throws a SecurityException for a class under `java/`, unless the boot loader or the platform loader defines it.
bool checkPackageIsOpen(Thread& thread, const ClassLoader& loader, std::string_view className);

} // namespace hunch::jdk
