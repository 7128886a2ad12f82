#pragma once

#include "jdk/Guest.h"

#include <mutex>
#include <set>
#include <tuple>

namespace hunch::jdk {

/// Asks the security manager, if there is one, whether code may use the package of a class that it has named.
class PackageAccess {
public:
  /// `loader` was asked for `target` on behalf of code in `domain`. A null domain may use everything.
  bool check(Thread& thread, const ClassLoader& loader, Object* domain, const Class& target);

private:
  /// The loader, the class, and the number of the domain.
  using Use = std::tuple<const ClassLoader*, const Class*, int64_t>;

  std::mutex mutex_;
  /// Includes the uses from before there was a manager. On HotSpot those stay allowed, and programs rely on it.
  std::set<Use> allowed_;
  int64_t domainCount_ = 0;
};

/// Throws a SecurityException for a class under `java/`, unless the boot loader or the platform loader defines it.
bool checkPackageIsOpen(Thread& thread, const ClassLoader& loader, std::string_view className);

} // namespace hunch::jdk
