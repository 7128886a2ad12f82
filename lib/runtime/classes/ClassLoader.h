#pragma once

#include "runtime/PlatformData.h"
#include "runtime/Value.h"
#include "runtime/code/Assumption.h"

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hunch::runtime {

class Class;
class Engine;
class MetadataOwner;
struct LoaderConstraint;

enum class Lifetime : uint8_t {
  Boot,      ///< The boot loader, which is permanent.
  Permanent, ///< As long as the engine.
  Mortal,    ///< Until nothing reaches it.
};

/// A namespace of classes. It lives as long as its MetadataOwner.
class ClassLoader {
public:
  ClassLoader(Engine& engine, MetadataOwner& owner, Root guestRoot, bool isBoot)
      : engine_(engine), owner_(owner), guestRoot_(guestRoot), isBoot_(isBoot) {}

  Engine& engine() const { return engine_; }
  MetadataOwner& owner() const { return owner_; }
  bool isBoot() const { return isBoot_; }

  /// The guest's loader object; null for the boot loader.
  Object* guest() const { return *guestRoot_; }

  /// Whether a thread that asks this loader for a class must first lock its guest object.
  bool locksWhileLoading = false;
  PlatformData* platformData = nullptr;

  /// Of a unit, and of the loader that units stand on: that loader. See Units.h.
  ClassLoader* base = nullptr;
  bool isUnit() const { return base && base != this; }
  /// That a unit has been neither dropped nor replaced.
  Assumption isCurrent;

private:
  friend class ClassRegistry;

  Engine& engine_;
  MetadataOwner& owner_;
  Root guestRoot_;
  bool isBoot_;

  // Under the registry's lock.
  std::unordered_map<std::string_view, Class*> classes_; ///< Those that this loader has initiated.
  std::map<std::string, std::shared_ptr<LoaderConstraint>, std::less<>> constraints_;
};

/// Never collects. The caller ties a mortal loader to its guest object, or keeps it, before anything does.
ClassLoader& createClassLoader(Engine& engine, Object* guest, Lifetime lifetime = Lifetime::Permanent);

/// Every class, hidden class, array class and primitive type, oldest first. None is unloaded while this lives.
///
/// Making one never collects. A thread that is not Running may have to wait for a collection, and so holds no lock.
class LoadedClasses {
public:
  explicit LoadedClasses(Engine& engine);
  LoadedClasses(const LoadedClasses&) = delete;
  LoadedClasses& operator=(const LoadedClasses&) = delete;
  ~LoadedClasses();

  auto begin() const { return classes_.begin(); }
  auto end() const { return classes_.end(); }

private:
  Engine& engine_;
  std::vector<Class*> classes_;
};

} // namespace hunch::runtime
