#include "runtime/classes/Unloading.h"

#include "bytecode/ModifiedUtf8.h"
#include "heap/UsageLog.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Hierarchy.h"
#include "runtime/classes/Metaspace.h"
#include "runtime/classes/Units.h"
#include "runtime/code/ObjectAssumptions.h"
#include "runtime/threads/Thread.h"
#include "support/Flags.h"
#include "support/Statistics.h"
#include "support/log/UnifiedLog.h"

#include "runtime/guests/Guests.h"
#include <fmt/format.h>

namespace hunch::runtime {

namespace {

void report(Engine& engine, const Class& type) {
  if (!type.file) return;
  ++engine.statistics().classesUnloaded;
  if (engine.log().isOn(LogTopic::ClassUnload))
    engine.log().write(LogTopic::ClassUnload,
                       fmt::format("unloading class {} {:#018x}", bytecode::toStandardUtf8(type.externalName()),
                                   reinterpret_cast<uintptr_t>(&type)));
}

} // namespace

void unloadClasses(Engine& engine) {
  engine.guests().keepLivingVersions();
  Unloading unloading{.isUnderWay = engine.metaspace().hasDyingOwners()};
  if (unloading.isUnderWay)
    for (Class* type : engine.classes().all()) (type->isDying() ? unloading.dying : unloading.living).push_back(type);

  if (engine.hasExecutor()) engine.executor().forgetDead(unloading);
  engine.objectAssumptions().forgetDead();
  if (unloading.isUnderWay) {
    for (const Class* type : unloading.dying) report(engine, *type);
    for (const Class* type : unloading.living) forgetDyingTargets(*type);
    engine.guests().forgetDying();
    engine.units().forgetDyingCallers();
    engine.platform().forgetDyingClasses();
    engine.classes().forgetDyingClasses();
  }
  engine.metaspace().freeDyingOwners();
}

void collectIfMetadataHasGrown(Engine& engine) {
  if (engine.metaspace().claimCollection(engine.heap().history().last().after.old.used))
    engine.heap().collect(heap::CollectionKind::Full, heap::CollectionCause::Metadata);
}

bool makeRoomForClass(Thread& thread, heap::LowMemoryLevel least, bool isLimited) {
  using enum heap::CollectionCause;
  Engine& engine = thread.engine();
  heap::Heap& heap = engine.heap();
  const auto hasRoom = [&] {
    return heap::lowMemoryLevel() >= least &&
           (!isLimited || engine.metaspace().limitedBytes() < engine.flags().MaxMetaspaceSize);
  };

  collectIfMetadataHasGrown(engine);
  for (const heap::CollectionCause cause : {Metadata, LastResort})
    if (!hasRoom())
      engine.executor().whileNotCompiling(thread, [&] { heap.collect(heap::CollectionKind::Full, cause); });
  if (hasRoom()) return true;
  throwOutOfMemory(thread, "Metaspace");
  return false;
}

} // namespace hunch::runtime
