#include "runtime/guests/Specializations.h"

#include "runtime/Engine.h"
#include "runtime/Platform.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/Metaspace.h"
#include "runtime/code/Speculation.h"
#include "support/Flags.h"

#include "heap/metadata/LowMemory.h"
#include "runtime/classes/Metadata.h"
#include <fmt/format.h>

namespace hunch::runtime {

namespace {

/// Every collection reads the table. With more cold objects than this, their heat is forgotten.
constexpr size_t kMostColdObjects = 8192;
constexpr size_t kLongestName = 200;

uint64_t thresholdOf(const Flags& flags) {
  if (flags.mode == ExecutionMode::Compile) return 1;
  return std::min(flags.Tier3InvocationThreshold, flags.CompileThreshold / 4);
}

/// Calling toString could change what the program does.
std::string nameOf(const Object* object) {
  const Class& type = classOf(object);
  const Object* text = type.name == "java/lang/String" ? object : nullptr;
  for (const Class* holder = &type; holder; holder = holder->super)
    for (const Field& field : holder->fields)
      if (!field.isStatic() && field.descriptor == "Ljava/lang/String;" && (!text || field.name == "name"))
        if (const Object* value = object->loadReference(field.offset)) text = value;
  std::string name = text ? type.engine->platform().textOf(text) : "";
  // The tools find a method's own name after the last of these.
  for (size_t at = name.find("::"); at != std::string::npos; at = name.find("::", at)) name.replace(at, 2, ".");
  return name.empty() || name.size() > kLongestName ? stableNameOf(type) : name;
}

} // namespace

GuestFunction::GuestFunction(Engine& engine, Object* object, std::string name, uint32_t ordinal)
    : engine(engine), object(engine.weakRoots().add(object)), name(std::move(name)), ordinal(ordinal) {}

GuestFunction::~GuestFunction() { engine.weakRoots().remove(object); }

std::string GuestFunction::uniqueName() const { return ordinal == 1 ? name : fmt::format("{}'{}", name, ordinal); }

Specializations::Specializations(Method& method, size_t argument)
    : method(method), argument(argument), cold(createObjectVersion(method, *method.main.owner, nullptr)),
      threshold_(thresholdOf(method.holder->engine->flags())) {}

MethodVersion& Specializations::select(Object* object, uint64_t heat) {
  if (!object) return cold;
  const std::lock_guard lock(mutex_);
  if (table.size() > versions_.size() + kMostColdObjects)
    table.rebuild([](const Table::Row& row) { return row.value != nullptr; });
  Table::Row& row = table.findOrAdd(object);
  row.count += heat;
  if (!row.value && row.count >= threshold_ && heap::lowMemoryLevel() == heap::LowMemoryLevel::Ample)
    row.value = &create(object);
  return row.value ? *row.value : cold;
}

MethodVersion& Specializations::create(Object* object) {
  Engine& engine = *method.holder->engine;
  std::string name = nameOf(object);
  const auto namesake = std::find_if(versions_.rbegin(), versions_.rend(),
                                     [&](const MethodVersion* other) { return other->function->name == name; });
  const uint32_t ordinal = namesake == versions_.rend() ? 1 : (*namesake)->function->ordinal + 1;
  MetadataOwner& owner = engine.metaspace().addOwner(Lifetime::Mortal);
  const auto* function = owner.arena().create<GuestFunction>(engine, object, std::move(name), ordinal);
  return *versions_.emplace_back(&createObjectVersion(method, owner, function));
}

std::vector<MethodVersion*> Specializations::versions() {
  const std::lock_guard lock(mutex_);
  return versions_;
}

// Such an owner has no roots, so reaching it this late leads to nothing that has not been marked.
void Specializations::keepLiving() {
  for (const MethodVersion* version : versions_)
    if (*version->function->object && !method.holder->isDying()) version->owner->reach();
}

void Specializations::forgetDying() { std::erase_if(versions_, std::mem_fn(&MethodVersion::isDying)); }

} // namespace hunch::runtime
