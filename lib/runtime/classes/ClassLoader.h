#pragma once

#include "runtime/PlatformData.h"
#include "runtime/Value.h"

#include <string_view>
#include <unordered_map>
#include <vector>

namespace hunch::runtime {

class Class;
class Engine;
class MetadataOwner;

/// A namespace of classes. It lives as long as its engine.
class ClassLoader {
public:
  ClassLoader(Engine& engine, MetadataOwner& owner, Root guestRoot, bool isBoot)
      : engine_(engine), owner_(owner), guestRoot_(guestRoot), isBoot_(isBoot) {}

  Engine& engine() const { return engine_; }
  MetadataOwner& owner() const { return owner_; }
  bool isBoot() const { return isBoot_; }
  /// The guest's loader object; null for the boot loader.
  Object* guest() const { return *guestRoot_; }
  Root guestRoot() const { return guestRoot_; }

  /// Whether a thread that asks this loader for a class must first lock its guest object.
  bool locksWhileLoading = false;
  PlatformData* platformData = nullptr;

private:
  friend class ClassRegistry;

  Engine& engine_;
  MetadataOwner& owner_;
  Root guestRoot_;
  bool isBoot_;
  /// The classes that this loader has initiated, under the registry's lock.
  std::unordered_map<std::string_view, Class*> classes_;
};

/// Any thread may call it. Never collects.
ClassLoader& createClassLoader(Engine& engine, Object* guest);

/// Every class, hidden class, array class and primitive type made so far, oldest first. Never collects.
std::vector<Class*> allLoadedClasses(Engine& engine);

} // namespace hunch::runtime
