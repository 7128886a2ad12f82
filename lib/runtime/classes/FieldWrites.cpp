#include "runtime/classes/FieldWrites.h"

#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/threads/Thread.h"
#include <algorithm>

namespace hunch::runtime {

bool mayWriteFreely(const Method& from, const Field& field) {
  if (!field.isUnchanged.holds()) return true;
  if (from.holder != field.holder) return false;
  return field.isStatic()
             ? from.name == "<clinit>"
             : from.isConstructor() && std::ranges::binary_search(from.main.body->fieldsStoredOnce(), field.name);
}

bool countsAsUnchanged(const Field& field) {
  return field.isUnchanged.holds() && field.holder->engine->seesEveryWrite().holds();
}

void announceUnseenWrites(Thread& thread) {
  // In this order: a compilation that still found every write seen knows only classes that the list will have.
  breakAssumption(thread, thread.engine().seesEveryWrite());
  std::vector<Assumption*> assumptions;
  for (const Class* type : LoadedClasses(thread.engine()))
    for (Field& field : type->fields)
      if (field.isUnchanged.holds()) assumptions.push_back(&field.isUnchanged);
  breakAssumptions(thread, assumptions, nullptr);
}

void announceRepeatedInitializer(Thread& thread, const Method& initializer) {
  std::vector<Assumption*> assumptions;
  for (const Class* type = initializer.holder; type; type = type->super)
    for (Field& field : type->fields)
      if (field.isStatic() == initializer.isStatic()) assumptions.push_back(&field.isUnchanged);
  breakAssumptions(thread, assumptions, nullptr);
}

intptr_t exposeOffset(Thread& thread, Field& field) {
  breakAssumption(thread, field.isUnchanged);
  if (field.isStatic()) thread.engine().classes().addExposedStatic(field);
  return field.offset;
}

void announceWrite(Thread& thread, Field& field) {
  // An initializer that has yet to run, or is running, may write it too.
  const bool isFirst = field.isStatic() && field.holder->isInitialized() &&
                       *static_cast<const uint64_t*>(field.staticAddress()) == 0 &&
                       !std::atomic_ref(field.hasHadFirstWrite).exchange(true);
  if (!isFirst) breakAssumption(thread, field.isUnchanged);
}

} // namespace hunch::runtime
