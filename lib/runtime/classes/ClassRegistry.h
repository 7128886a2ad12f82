#pragma once

#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"

#include <condition_variable>
#include <mutex>

namespace hunch::runtime {

/// Which class each loader knows by each name, and the constraints between loaders (JVMS 5.3.4). Any thread may call
/// it in any state: its lock is never held across a safepoint.
class ClassRegistry {
public:
  ClassLoader& addLoader(std::unique_ptr<ClassLoader> loader);

  Class* find(const ClassLoader& loader, std::string_view name) const;

  struct Outcome {
    /// What the loader knows by the name from now on; null if a constraint forbids the class.
    Class* recorded = nullptr;
    /// The class that the constraint demands instead.
    Class* demanded = nullptr;
  };
  /// Makes `loader` an initiating loader of `type`, unless it already knows a class of that name.
  Outcome record(ClassLoader& loader, Class& type);

  /// Lists a class that no loader finds by name.
  void addUnnamed(Class& type);
  /// Makes `array` the array class of its component, unless another thread was faster. Returns the one that counts.
  Class& addArray(Class& array);
  std::vector<Class*> all() const;

  /// Demands that two loaders mean the same class by `name`. Returns false if they already differ.
  bool constrain(std::string_view name, ClassLoader& first, ClassLoader& second);

  /// Destroys the dying loaders too.
  void forgetDyingClasses();

  /// The static fields whose addresses the program has been given, as offsets for Unsafe.
  void addExposedStatic(const Field& field);
  const Field* findExposedStatic(intptr_t address) const;

  uint64_t nextHiddenNumber() { return ++hiddenCount_; }

  /// Set for good when the first class is redefined.
  std::atomic<bool> hasRedefinitions = false;

  /// One initialization lock (JVMS 5.5) serves all classes, since it is only held to change a state.
  std::mutex initializationLock;
  std::condition_variable initializationEnded;

private:
  static Class* findLocked(const ClassLoader& loader, std::string_view name);
  /// Makes one if there is none.
  static std::shared_ptr<LoaderConstraint>& constraintOn(ClassLoader& loader, std::string_view name);

  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<ClassLoader>> loaders_;
  std::vector<Class*> classes_;
  std::unordered_map<intptr_t, const Field*> exposedStatics_;
  std::atomic<uint64_t> hiddenCount_ = 0;
};

} // namespace hunch::runtime
