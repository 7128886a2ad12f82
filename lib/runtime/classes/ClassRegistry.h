#pragma once

#include "heap/metadata/MetadataPool.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/MetadataOwner.h"

#include <condition_variable>
#include <mutex>

namespace hunch::runtime {

/// Which class each loader knows by each name, and the constraints between loaders (JVMS 5.3.4). Any thread may call
/// it in any state: its lock is never held across a safepoint.
class ClassRegistry {
public:
  /// A loader takes no metadata until it has a class, so making one cannot fail.
  ClassLoader& addLoader(Engine& engine, Object* guest, bool isBoot);
  /// For a weak hidden class.
  MetadataOwner& addOwner();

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

  /// Demands that two loaders mean the same class by `name`, which must outlive the registry's use. Returns false if
  /// they already differ.
  bool constrain(std::string_view name, const ClassLoader& first, const ClassLoader& second);

  /// Mirrors, statics and resolved constants.
  void visitRoots(heap::RootVisitor& visitor);

  /// The static fields whose addresses the program has been given, as offsets for Unsafe.
  void addExposedStatic(const Field& field);
  const Field* findExposedStatic(intptr_t address) const;

  uint64_t nextHiddenNumber() { return ++hiddenCount_; }

  /// One initialization lock (JVMS 5.5) serves all classes, since it is only held to change a state.
  std::mutex initializationLock;
  std::condition_variable initializationEnded;

private:
  /// Loaders that must agree on a name, and the class that one of them has loaded, if any has.
  struct Constraint {
    std::vector<const ClassLoader*> loaders;
    Class* type = nullptr;
  };

  static Class* findLocked(const ClassLoader& loader, std::string_view name);
  static Constraint* constraintOn(std::vector<Constraint>& constraints, const ClassLoader& loader);

  mutable std::mutex mutex_;
  heap::MetadataPool pool_;
  std::vector<std::unique_ptr<MetadataOwner>> owners_;
  std::vector<std::unique_ptr<ClassLoader>> loaders_;
  std::vector<Class*> classes_;
  std::unordered_map<std::string_view, std::vector<Constraint>> constraints_;
  std::unordered_map<intptr_t, const Field*> exposedStatics_;
  std::atomic<uint64_t> hiddenCount_ = 0;
};

} // namespace hunch::runtime
