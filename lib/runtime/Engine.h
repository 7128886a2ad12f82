#pragma once

#include "heap/Heap.h"
#include "heap/RootTable.h"
#include "runtime/Value.h"
#include "runtime/code/Assumption.h"
#include "support/Error.h"

#include <memory>
#include <mutex>

namespace hunch::runtime {

class Class;
class ClassLoader;
class ClassRegistry;
class CodeCache;
class CriticalRegions;
class Executor;
class Guests;
class Metaspace;
class Method;
class MonitorTable;
class ObjectAssumptions;
class Platform;
class Threads;
class Units;

/// One virtual machine: its flags, heap, classes, code and threads.
///
/// To start one: create it, construct a tiering::Tiers on it, set its platform, attach a thread and call
/// loadRootClasses. To end one: destroy the Tiers, detach every thread, and destroy the engine.
class Engine {
public:
  /// Fails if a file that the flags name cannot be written, or if the heap does not fit.
  static Expected<std::unique_ptr<Engine>> create(const Flags& flags);
  ~Engine();

  const Flags& flags() const { return *flags_; }
  Statistics& statistics() const { return *statistics_; }
  EventLog& events() const { return *events_; }
  UnifiedLog& log() const { return *log_; }
  heap::Heap& heap() const { return *heap_; }
  /// For what belongs to no class. A class keeps its own roots in its MetadataOwner.
  heap::RootTable& strongRoots() { return strongRoots_; }
  heap::RootTable& weakRoots() { return weakRoots_; }
  /// The objects that compiled code names. A full collection takes them for weak, and the code goes with them.
  heap::RootTable& codeConstants() { return codeConstants_; }
  Threads& threads() const { return *threads_; }
  CriticalRegions& criticalRegions() const { return *criticalRegions_; }
  ClassRegistry& classes() const { return *classes_; }
  Metaspace& metaspace() const { return *metaspace_; }
  Units& units() const { return *units_; }
  ObjectAssumptions& objectAssumptions() const { return *objectAssumptions_; }
  Guests& guests() const { return *guests_; }
  MonitorTable& monitors() const { return *monitors_; }
  CodeCache& codeCache() const { return *codeCache_; }

  Platform& platform() const { return *platform_; }
  void setPlatform(Platform& platform) { platform_ = &platform; }
  bool hasExecutor() const { return executor_ != nullptr; }
  Executor& executor() const { return *executor_; }
  void setExecutor(Executor& executor) { executor_ = &executor; }

  /// Held while an assumption is broken, and while code is installed. A Running thread takes it through
  /// lockWhileStopped.
  std::mutex& assumptionLock() { return assumptionLock_; }

  /// Holds until a collection first fails to make room. So long, code may allocate without being ready to throw.
  Assumption& heapHasRoom() { return heapHasRoom_; }
  /// Holds until the program can write to a field without naming it: see FieldWrites.h.
  Assumption& seesEveryWrite() { return seesEveryWrite_; }
  /// A root for the one OutOfMemoryError that is thrown when there is no room for another. Null until then.
  heap::Root sharedOutOfMemoryError() const { return sharedOutOfMemoryError_; }

  /// Where a virtual thread may unmount while it waits for a lock: the method that guest code calls with the object, in
  /// place of enterMonitor. Null otherwise. It is set before anything is compiled.
  Method* monitorEntry() const { return monitorEntry_; }
  void setMonitorEntry(Method& method) { monitorEntry_ = &method; }

  ClassLoader& bootLoader() const { return *bootLoader_; }
  Class& objectClass() const { return *objectClass_; }
  Class& primitiveClass(BasicType type) const { return *primitiveClasses_[static_cast<size_t>(type)]; }
  /// The class of `type[]`; for Reference, that of `Object[]`.
  Class& arrayClass(BasicType type) const { return *arrayClasses_[static_cast<size_t>(type)]; }

  /// Loads java/lang/Object, Cloneable and Serializable, and makes the primitive types and their array classes.
  bool loadRootClasses(class Thread& thread);

private:
  class World;

  Engine();

  std::unique_ptr<Flags> flags_;
  std::unique_ptr<Statistics> statistics_;
  std::unique_ptr<EventLog> events_;
  std::unique_ptr<UnifiedLog> log_;
  heap::RootTable strongRoots_;
  heap::RootTable weakRoots_;
  heap::RootTable codeConstants_;
  std::unique_ptr<Metaspace> metaspace_;
  std::unique_ptr<ClassRegistry> classes_;
  std::unique_ptr<Units> units_;
  std::unique_ptr<ObjectAssumptions> objectAssumptions_;
  std::unique_ptr<Guests> guests_;
  std::unique_ptr<MonitorTable> monitors_;
  std::unique_ptr<World> world_;
  std::unique_ptr<heap::Heap> heap_;
  std::unique_ptr<CodeCache> codeCache_;
  std::unique_ptr<CriticalRegions> criticalRegions_;
  std::unique_ptr<Threads> threads_;
  Platform* platform_ = nullptr;
  Executor* executor_ = nullptr;
  std::mutex assumptionLock_;
  Assumption heapHasRoom_;
  Assumption seesEveryWrite_;
  heap::Root sharedOutOfMemoryError_ = strongRoots_.add(nullptr);
  Method* monitorEntry_ = nullptr;
  ClassLoader* bootLoader_ = nullptr;
  Class* objectClass_ = nullptr;
  Class* primitiveClasses_[bytecode::kBasicTypeCount] = {};
  Class* arrayClasses_[bytecode::kBasicTypeCount] = {};
};

} // namespace hunch::runtime
