#include "bare/WeakReferences.h"

#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"

namespace hunch::bare {

using namespace runtime;

namespace {

constexpr std::string_view kReference = "java/lang/ref/Reference";
constexpr std::string_view kQueue = "java/lang/ref/ReferenceQueue";

/// A subclass may have a field of the same name.
Field& fieldOf(const Object* object, std::string_view holder, std::string_view name) {
  const Class* type = &classOf(object);
  while (type->name != holder || !type->loader->isBoot()) type = type->super;
  return *type->findField(name);
}

Value takeAll(Thread&, Method&, Arguments arguments) {
  Object* queue = arguments[0].asObject();
  const Field& first = fieldOf(queue, kQueue, "first");
  const Value taken = first.load(queue);
  first.store(queue, nullptr);
  return taken;
}

constexpr HostFunction kFunctions[] = {{kQueue, "takeAll", takeAll}};

} // namespace

void noteReferenceClass(Class& type) {
  if (type.name != kReference && type.name != kQueue) return;
  for (Field& field : type.fields) field.isUnchanged.withdraw();
  if (type.name != kReference) return;
  type.referenceStrength = heap::ReferenceStrength::Weak;
  type.referentOffset = type.findField("referent")->offset;
}

void enqueue(std::span<Object* const> references) {
  for (Object* reference : references) {
    Object* queue = fieldOf(reference, kReference, "queue").load(reference).asObject();
    if (!queue) continue;
    const Field& first = fieldOf(queue, kQueue, "first");
    fieldOf(reference, kReference, "next").store(reference, first.load(queue));
    first.store(queue, reference);
  }
}

std::span<const HostFunction> referenceFunctions() { return kFunctions; }

} // namespace hunch::bare
