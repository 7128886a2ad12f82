#include "jdk/threads/ScopedValues.h"

#include "jdk/intrinsics/LeafIntrinsic.h"
#include "jdk/natives/Natives.h"
#include "runtime/frames/Locals.h"

namespace hunch::jdk {

namespace {

constexpr std::string_view kThread = "java/lang/Thread";

ReferenceField threadBindings;

Object* cacheOf(Thread& thread) { return thread.guest->scopedValues; }

void setCache(Thread& thread, Object* cache) { thread.guest->scopedValues = cache; }

/// The compiler cannot see that it does nothing, so the object is never replaced by scalars.
void letEscape(Thread&, Object*) {}

/// Each method that runs code with bindings has this name, and takes them first.
Object* findBindings(Thread& thread) {
  Object* bindings = nullptr;
  runtime::walkLocals(thread, [&](const runtime::Locals& frame) {
    const Class& holder = *frame.at.method->holder;
    if (frame.at.method->name == "runWith" && holder.loader->isBoot() && holder.name.starts_with("java/lang/"))
      bindings = frame.objects[1];
    return !bindings;
  });
  return bindings;
}

} // namespace

void addScopedValueFields(FieldTable& fields) { fields.add(kThread, "scopedValueBindings", threadBindings); }

void addScopedValueNatives(Natives& natives) {
  natives.of(kThread)
      .add<cacheOf>("scopedValueCache")
      .add<setCache>("setScopedValueCache")
      .add<findBindings>("findScopedValueBindings")
      .add<letEscape>("ensureMaterializedForStackWalk");
}

void addScopedValueIntrinsics(codegen::Intrinsics& intrinsics) {
  using enum runtime::SlowPath::Effects;
  addLeaf<cacheOf, Reads>(intrinsics, kThread, "scopedValueCache", "()[Ljava/lang/Object;");
  addLeaf<setCache, Leaf>(intrinsics, kThread, "setScopedValueCache", "([Ljava/lang/Object;)V");
  addLeaf<letEscape, Leaf>(intrinsics, kThread, "ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V");
}

void forgetScopedValues(Thread& thread) {
  thread.guest->scopedValues = nullptr;
  if (thread.guest->current) threadBindings.set(thread.guest->current, nullptr);
}

} // namespace hunch::jdk
