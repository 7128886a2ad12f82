#include "runtime/Engine.h"

#include "heap/Reservation.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassBuilder.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/Metaspace.h"
#include "runtime/classes/Units.h"
#include "runtime/classes/Unloading.h"
#include "runtime/code/CodeCache.h"
#include "runtime/code/ObjectAssumptions.h"
#include "runtime/faults/CrashReport.h"
#include "runtime/frames/FrameRoots.h"
#include "runtime/guests/Guests.h"
#include "runtime/threads/CriticalRegions.h"
#include "runtime/threads/MonitorTable.h"
#include "runtime/threads/Threads.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "support/Statistics.h"
#include "support/log/UnifiedLog.h"

namespace hunch::runtime {

class Engine::World final : public heap::World {
public:
  explicit World(Engine& engine) : engine_(engine) {}

  void stopWorld() override {
    Thread* caller = Thread::current();
    if (caller && caller->state == ThreadState::Running)
      engine_.threads().stopAll(*caller);
    else
      engine_.threads().stopAll();
  }
  void resumeWorld() override { engine_.threads().resumeAll(); }

  bool forbidPinning() override {
    Thread* caller = Thread::current();
    if (caller && caller->criticalDepth > 0) return false;
    std::optional<StoppedScope> stopped;
    if (caller && caller->state == ThreadState::Running) stopped.emplace(*caller);
    engine_.criticalRegions().forbid();
    return true;
  }

  void allowPinning() override { engine_.criticalRegions().allow(); }

  void retireAllocationBuffers() override {
    engine_.threads().forEach([&](Thread& thread) { engine_.heap().retire(thread.buffer); });
  }

  void visitStrongRoots(heap::RootVisitor& visitor) override {
    engine_.threads().forEach([&](Thread& thread) { visitThread(thread, visitor); });
    engine_.monitors().visitRoots(visitor);
    engine_.strongRoots().visit(visitor);
    if (engine_.platform_) engine_.platform().visitStrongRoots(visitor);
  }

  void visitConditionalRoots(heap::RootVisitor& visitor) override {
    engine_.metaspace().visitRoots(visitor);
    engine_.codeConstants().visit(visitor);
  }

  void visitKeptGroups(heap::GroupVisitor& visitor) override {
    engine_.metaspace().startMarking(visitor);
    engine_.threads().forEach([&](Thread& thread) { keepFrameMetadata(thread, visitor); });
  }

  void freeUnreachedGroups() override {
    unloadClasses(engine_);
    // Only the thread itself knows how far its native code has gone down the stack.
    const Thread* caller = Thread::current();
    if (caller && caller->spareStack && &caller->engine() == &engine_) caller->spareStack->releaseUnused();
  }
  size_t metadataBytes() const override { return engine_.metaspace().limitedBytes(); }
  size_t groupBytes() const override { return engine_.metaspace().mortalBytes(); }

  void visitWeakRoots(heap::RootVisitor& visitor) override {
    engine_.objectAssumptions().visitWeakRoots(visitor);
    engine_.guests().visitWeakRoots(visitor);
    engine_.weakRoots().visit(visitor);
    if (engine_.platform_) engine_.platform().visitWeakRoots(visitor);
  }

  void enqueueReferences(std::span<Object* const> references) override {
    if (engine_.platform_) engine_.platform().enqueueReferences(references);
  }

  bool isSoftReferenceStale(const Object* reference, size_t freeBytes) override {
    return engine_.platform_ && engine_.platform().isSoftReferenceStale(reference, freeBytes);
  }

  void noteAllocation(const heap::Shape& shape) override {
    if (Thread* thread = Thread::current(); thread && engine_.executor_)
      engine_.executor().reportAllocation(*thread, static_cast<const Class&>(shape));
  }

  void collectionEnded() override {
    engine_.guests().collectionEnded();
    if (engine_.executor_) engine_.executor().collectionEnded();
    if (engine_.platform_) engine_.platform().collectionEnded();
  }

private:
  static void visitThread(Thread& thread, heap::RootVisitor& visitor) {
    visitor.visit(Root(&thread.pendingException));
    visitor.visit(Root(&thread.coroutine));
    visitor.visit(Root(&thread.guest->object));
    visitor.visit(Root(&thread.guest->current));
    visitor.visit(Root(&thread.guest->scopedValues));
    visitor.visit(Root(&thread.guest->blockedOn));
    for (Root handle : thread.handles) visitor.visit(handle);
    for (Object*& locked : thread.heldLocks) visitor.visit(Root(&locked));
    visitFrameRoots(thread, visitor);
  }

  Engine& engine_;
};

Engine::Engine() = default;

Engine::~Engine() {
  if (threads_) threads_->joinAll();
}

Expected<std::unique_ptr<Engine>> Engine::create(const Flags& flags) {
  // The code cache maps an index beside its code.
  if (auto fits = heap::checkReservation(flags, flags.ReservedCodeCacheSize / 4 * 5); !fits) return fits.error();
  if (!CodeCache::isPermitted())
    return Error{std::string("The system allows no executable memory for the code cache: ") + std::strerror(errno)};
  configureCrashReport(flags);
  std::unique_ptr<Engine> engine(new Engine);
  engine->flags_ = std::make_unique<Flags>(flags);
  engine->statistics_ = std::make_unique<Statistics>();
  engine->events_ = std::make_unique<EventLog>();
  if (auto opened = engine->statistics_->open(flags.StatsFile); !opened) return opened.error();
  if (auto opened = engine->events_->open(flags.EventLog); !opened) return opened.error();

  if (!flags.EventLog.empty() && flags.LogSamples) engine->events_->ticks().enable();

  engine->log_ = std::make_unique<UnifiedLog>();
  if (auto opened = engine->log_->open(flags); !opened) return opened.error();

  engine->metaspace_ = std::make_unique<Metaspace>(*engine->flags_);
  engine->classes_ = std::make_unique<ClassRegistry>();
  engine->units_ = std::make_unique<Units>();
  engine->objectAssumptions_ = std::make_unique<ObjectAssumptions>();
  engine->guests_ = std::make_unique<Guests>();
  engine->monitors_ = std::make_unique<MonitorTable>();
  engine->criticalRegions_ = std::make_unique<CriticalRegions>();
  engine->threads_ = std::make_unique<Threads>(*engine);
  engine->world_ = std::make_unique<World>(*engine);
  engine->heap_ = std::make_unique<heap::Heap>(
      *engine->flags_, heap::Reports{*engine->statistics_, *engine->events_, *engine->log_}, *engine->world_);
  engine->codeCache_ = std::make_unique<CodeCache>(flags.ReservedCodeCacheSize);
  engine->bootLoader_ = &createClassLoader(*engine, nullptr, Lifetime::Boot);
  return engine;
}

bool Engine::loadRootClasses(Thread& thread) {
  objectClass_ = loadClass(thread, *bootLoader_, "java/lang/Object");
  if (!objectClass_) return false;
  for (size_t i = 0; i < bytecode::kBasicTypeCount; ++i) {
    const auto type = static_cast<BasicType>(i);
    primitiveClasses_[i] = type == BasicType::Reference ? objectClass_ : buildPrimitiveClass(thread, type);
    if (!primitiveClasses_[i]) return false;
    if (type != BasicType::Reference) classes_->addUnnamed(*primitiveClasses_[i]);
    if (type == BasicType::Void) continue;
    arrayClasses_[i] = arrayClassOf(thread, *primitiveClasses_[i]);
    if (!arrayClasses_[i]) return false;
  }
  return true;
}

} // namespace hunch::runtime
