#pragma once

#include "runtime/guests/GuestLines.h"
#include "runtime/guests/Specializations.h"
#include "runtime/guests/StableStores.h"
#include "runtime/guests/StableValues.h"

#include <set>

namespace hunch::runtime {

/// What an engine keeps for the interpreters that run on it. docs/interpreters.md describes what they can ask for.
class Guests {
public:
  StableValues stableValues;
  StableStores stableStores;
  GuestLines lines;

  /// Gives a method of a new class a version for each hot object that is passed as this argument.
  void specialize(Method& method, size_t argument);

  /// Prints the warning, unless one with this key has been printed.
  void warnOnce(std::string key, std::string_view text);

  // The collector's side. The world is stopped.
  void visitWeakRoots(heap::RootVisitor& visitor);
  void keepLivingVersions();
  void forgetDying();
  void collectionEnded();

private:
  std::mutex mutex_;
  std::vector<Specializations*> methods_;
  std::set<std::string> warnings_;
};

} // namespace hunch::runtime
