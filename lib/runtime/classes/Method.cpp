#include "runtime/classes/Method.h"

#include "bytecode/MethodFlow.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/Metadata.h"
#include "runtime/classes/MetadataOwner.h"

#include "bytecode/EscapedNames.h"
#include "bytecode/Receivers.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/guests/Specializations.h"
#include "support/Flags.h"
#include <fmt/core.h>

namespace hunch::runtime {

std::string Method::displayName() const { return bytecode::unescapeName(name); }

std::string Method::qualifiedName() const { return fmt::format("{}::{}", holder->externalName(), displayName()); }

std::string Method::sourceName() const { return bytecode::sourceMethodName(holder->name, name, descriptor); }

std::string Method::sourceSignature() const {
  std::string text = bytecode::sourceMethodName("", name, descriptor);
  return text.erase(text.find(" .") + 1, 1);
}

void Method::prepare(MetadataOwner& owner) {
  main.owner = &owner;

  // One more than a class file allows, for an appendix.
  BasicType types[bytecode::kMaxParameterSlots + 2];
  size_t count = 0;
  if (!isStatic()) types[count++] = BasicType::Reference;
  resultType = bytecode::basicTypeOf(bytecode::forEachParameter(descriptor, [&](std::string_view parameter) {
    HUNCH_CHECK(count < std::size(types), "a method has too many parameters");
    types[count++] = bytecode::basicTypeOf(parameter);
  }));

  // A slot for one past the last argument, so that the tables are never empty.
  auto* slots = static_cast<uint8_t*>(owner.arena().allocate((2 * count) + 1, 1));
  auto* storedTypes = reinterpret_cast<BasicType*>(slots + count + 1);
  for (size_t i = 0; i < count; ++i) {
    storedTypes[i] = types[i];
    slots[i] = argumentSlots;
    argumentSlots += bytecode::slotCount(types[i]);
  }
  slots[count] = argumentSlots;
  argumentCount = count;
  slotOfArgument = slots;
  argumentTypes = storedTypes;
  holder->engine->executor().prepareVersion(main);
}

const bytecode::MethodFlow& MethodBody::flow() const {
  const bytecode::MethodFlow* known = flow_.load(std::memory_order_acquire);
  if (known) return *known;
  // A running loop moves to the version for its object, so the frame must still have that.
  std::optional<uint16_t> kept;
  if (method.specializations) kept = method.specializations->local();
  auto analyzed = bytecode::analyzeFlow(*method.revision->file, *method.info, kept);
  HUNCH_CHECK(analyzed, fmt::format("{} was trusted, but: {}", method.qualifiedName(), analyzed.error().message));
  const auto* made = method.holder->metadata().create<bytecode::MethodFlow>(std::move(*analyzed));
  return flow_.compare_exchange_strong(known, made) ? *made : *known;
}

const std::vector<std::string_view>& MethodBody::fieldsStoredOnce() const {
  const std::vector<std::string_view>* known = fieldsStoredOnce_.load(std::memory_order_acquire);
  if (known) return *known;
  const auto* made = method.holder->metadata().create<std::vector<std::string_view>>(
      bytecode::findFieldsStoredOnce(code, *method.revision->file));
  return fieldsStoredOnce_.compare_exchange_strong(known, made) ? *made : *known;
}

heap::MetadataArena& MethodVersion::metadata() const { return owner->arena(); }

bool MethodVersion::isDying() const {
  bool isDying = false;
  forEachOwner(*this, [&](const MetadataOwner& each) { isDying |= each.isDying(); });
  return isDying;
}

bool MethodVersion::followsGuest() const {
  return method->dispatchLoops && role != Role::Cold && !whole().staysPlain &&
         method->holder->engine->flags().UseMergePoints;
}

std::string MethodVersion::qualifiedName() const {
  const GuestFunction* guest = whole().function;
  return guest ? fmt::format("{}[{}]", method->qualifiedName(), guest->uniqueName()) : method->qualifiedName();
}

namespace {

/// `describe` fills in what is particular to the role.
MethodVersion& newVersion(Method& method, MetadataOwner& owner, MethodVersion::Role role, auto describe) {
  MethodVersion& version = *owner.arena().create<MethodVersion>(method);
  version.body = method.main.body;
  version.owner = &owner;
  version.role = role;
  describe(version);
  method.holder->engine->executor().prepareVersion(version);
  return version;
}

} // namespace

MethodVersion& createVersion(Method& method, MethodVersion& caller, uint32_t bci) {
  return newVersion(method, *caller.owner, MethodVersion::Role::ForCall, [&](MethodVersion& version) {
    version.caller = &caller;
    version.callerBci = bci;
    version.isInGuest = caller.isInGuest && !method.holder->loader->isBoot();
  });
}

MethodVersion& createPositionVersion(MethodVersion& whole, uint32_t bci, int32_t pc) {
  return newVersion(*whole.method, *whole.owner, MethodVersion::Role::ForPosition, [&](MethodVersion& version) {
    version.caller = &whole;
    version.callerBci = bci;
    version.guestPc = pc;
    version.isInGuest = true;
  });
}

MethodVersion& createObjectVersion(Method& method, MetadataOwner& owner, const GuestFunction* function) {
  using enum MethodVersion::Role;
  return newVersion(method, owner, function ? ForObject : Cold, [&](MethodVersion& version) {
    version.function = function;
    version.isInGuest = function != nullptr;
  });
}

Method& createSyntheticMethod(Class& holder, std::string_view name, std::string_view descriptor,
                              bytecode::AccessFlags flags, MetadataOwner* owner) {
  if (!owner) owner = holder.owner;
  heap::MetadataArena& arena = owner->arena();
  Method& method = *arena.create<Method>();
  method.holder = &holder;
  method.revision = holder.revision;
  method.name = copyToArena(arena, name);
  method.descriptor = copyToArena(arena, descriptor);
  method.flags = flags;
  method.prepare(*owner);
  return method;
}

void makeNative(Method& method) {
  method.main.body = nullptr;
  method.flags.bits |= bytecode::kAccNative;
  method.forcesInline = false;
  method.holder->engine->executor().prepareVersion(method.main);
}

} // namespace hunch::runtime
