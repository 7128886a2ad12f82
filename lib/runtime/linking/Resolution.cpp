// What Revision::resolved holds for a constant, once it is not null:
//
//   Class                                          the Class, or a failure
//   String, MethodType, MethodHandle, Dynamic      the Value, or a failure
//   Fieldref                                       the Field
//   Methodref, InterfaceMethodref, InvokeDynamic   a list of CallLinks
//
// A failure is a root that holds the LinkageError, with the low bit set. A failure to find a field is not kept, since
// it recurs by itself. When threads race, the first result stands.

#include "runtime/linking/Resolution.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/classes/Units.h"
#include "runtime/linking/Access.h"
#include "runtime/linking/Members.h"

#include <fmt/core.h>

namespace hunch::runtime {
namespace {

using bytecode::ConstantTag;
using bytecode::Opcode;

constexpr uintptr_t kFailed = 1;
/// From this version on, only an initializer may write a final field.
constexpr uint16_t kFirstVersionWithStrictFinals = 53;

bool isFailure(const void* entry) { return (reinterpret_cast<uintptr_t>(entry) & kFailed) != 0; }

template <class T>
T* peek(const Revision& from, uint32_t index) {
  void* entry = from.resolved[index].load(std::memory_order_acquire);
  return isFailure(entry) ? nullptr : static_cast<T*>(entry);
}

/// An embedder may yet define a class that is missing now.
bool isLastingFailure(const Thread& thread, const Class& from) {
  return hasExceptionOf(thread, "java/lang/LinkageError") &&
         !(from.loader->base && hasExceptionOf(thread, "java/lang/NoClassDefFoundError"));
}

Root rememberFailure(Thread& thread, Class& from) {
  const Root error = from.owner->addRoot(thread.takeException());
  thread.engine().platform().detachTraces(thread, *error);
  thread.pendingException = *error;
  return error;
}

/// Runs `attempt` unless the entry has an outcome, and returns the outcome that stands.
template <class Attempt>
void* settle(Thread& thread, Class& from, std::atomic<void*>& entry, Attempt attempt) {
  void* outcome = entry.load(std::memory_order_acquire);
  if (!outcome) {
    void* result = attempt();
    void* proposed = result;
    if (!result) {
      if (!isLastingFailure(thread, from)) return nullptr;
      proposed = reinterpret_cast<char*>(rememberFailure(thread, from).address()) + kFailed;
    }
    if (entry.compare_exchange_strong(outcome, proposed)) return result;
    thread.takeException();
  }
  if (!isFailure(outcome)) return outcome;
  throwAgain(thread, *reinterpret_cast<Object**>(static_cast<char*>(outcome) - kFailed));
  return nullptr;
}

Class* loadAndCheck(Thread& thread, Class& from, std::string_view name) {
  if (name == from.file->name) return &from;
  Class* type = loadClassFor(thread, from, name);
  return type && checkClassAccess(thread, from, *type) ? type : nullptr;
}

bool isWrite(Opcode opcode) { return opcode == Opcode::Putfield || opcode == Opcode::Putstatic; }

std::string_view initializerOf(const Field& field) { return field.isStatic() ? "<clinit>" : "<init>"; }

bool mayWrite(const Method& from, const Field& field) {
  if (!field.flags.isFinal()) return true;
  return from.holder == field.holder &&
         (from.revision->file->majorVersion < kFirstVersionWithStrictFinals || from.name == initializerOf(field));
}

void throwFinalWrite(Thread& thread, const Method& from, const Class& named, const Field& field) {
  const std::string origin =
      from.holder != field.holder
          ? fmt::format("class ({}) than the field's declaring class", from.holder->externalName())
          : fmt::format("method ({}) than the initializer method {} ", from.name, initializerOf(field));
  throwNew(thread, "java/lang/IllegalAccessError",
           fmt::format("Update to {} final field {}.{} attempted from a different {}",
                       field.isStatic() ? "static" : "non-static", named.externalName(), field.name, origin));
}

/// One way in which a constant is called: by some opcode, or by one `invokedynamic` instruction.
struct CallLink {
  uintptr_t key = 0;
  CallLink* next = nullptr;
  std::atomic<void*> outcome = nullptr; ///< The ResolvedCall, or a failure.
};

struct CallInstruction {
  CallInstruction(const Method& from, uint32_t bci)
      : bytes(&from.code()->bytes[bci]), opcode(Opcode{*bytes}), index(bytecode::readU2(bytes + 1)) {}

  uintptr_t key() const { return opcode == Opcode::Invokedynamic ? reinterpret_cast<uintptr_t>(bytes) : *bytes; }

  const uint8_t* bytes;
  Opcode opcode;
  uint32_t index;
};

CallLink* findLink(void* list, uintptr_t key) {
  auto* link = static_cast<CallLink*>(list);
  while (link && link->key != key) link = link->next;
  return link;
}

CallLink& linkFor(const Revision& from, const CallInstruction& site) {
  std::atomic<void*>& entry = from.resolved[site.index];
  void* list = entry.load(std::memory_order_acquire);
  for (CallLink* added = nullptr;;) {
    if (CallLink* link = findLink(list, site.key())) return *link;
    if (!added) added = from.holder->metadata().create<CallLink>();
    added->key = site.key();
    added->next = static_cast<CallLink*>(list);
    if (entry.compare_exchange_weak(list, added)) return *added;
  }
}

bool checkConstantKind(Thread& thread, const MemberName& member, ConstantTag tag, Opcode opcode) {
  const bool isInterface = member.type.isInterface();
  if (isInterface == (tag == ConstantTag::InterfaceMethodref)) return true;
  // linkMethod has the better words for these two.
  if (opcode == Opcode::Invokevirtual || opcode == Opcode::Invokeinterface) return true;
  throwNew(thread, "java/lang/IncompatibleClassChangeError",
           fmt::format("Method '{}' must be {} constant",
                       bytecode::sourceMethodName(member.type.name, member.name, member.descriptor),
                       isInterface ? "InterfaceMethodref" : "Methodref"));
  return false;
}

ResolvedCall* keep(const Method& from, const ResolvedCall& call) {
  return from.holder->metadata().create<ResolvedCall>(call);
}

ResolvedCall* linkDynamically(Thread& thread, Method& from, uint32_t bci) {
  ResolvedCall call;
  return thread.engine().platform().linkDynamicCall(thread, from, bci, call) ? keep(from, call) : nullptr;
}

bool linkThrough(Thread& thread, Method& from, const CallInstruction& site, Class& named, ResolvedCall& call) {
  const bytecode::ConstantPool& pool = from.revision->file->pool;
  const bytecode::MemberRef reference = pool.memberRef(site.index);
  const MemberName member = {named, reference.name, reference.descriptor};
  if (!checkConstantKind(thread, member, pool.tag(site.index), site.opcode)) return false;
  if (!linkMethod(thread, from.holder, member, site.opcode, call)) return false;
  thread.engine().platform().beforeLinking(thread, *from.holder, *call.method);
  return true;
}

/// The class of another unit that the call is to follow, or null.
Class* findFollowedClass(const Method& caller, const CallInstruction& site) {
  const Class& from = *caller.holder;
  if (site.opcode != Opcode::Invokestatic || !from.loader->base) return nullptr;
  const bytecode::ConstantPool& pool = caller.revision->file->pool;
  const std::string_view name = pool.className(pool.memberRef(site.index).classIndex);
  return findLoadedClass(*from.loader, name) ? nullptr : from.engine->units().find(name);
}

ResolvedCall* linkNamedMethod(Thread& thread, Method& from, uint32_t bci, const CallInstruction& site) {
  const bytecode::ConstantPool& pool = from.revision->file->pool;
  const bytecode::MemberRef reference = pool.memberRef(site.index);
  Class* named = resolveClass(thread, *from.revision, reference.classIndex);
  if (!named) return nullptr;
  if (Method* polymorphic = findSignaturePolymorphic(*named, reference.name)) {
    // The declaration is what the access checks apply to.
    ResolvedCall unused;
    if (!linkMethod(thread, from.holder, {*named, reference.name, polymorphic->descriptor}, site.opcode, unused))
      return nullptr;
    return linkDynamically(thread, from, bci);
  }
  ResolvedCall call;
  return linkThrough(thread, from, site, *named, call) ? keep(from, call) : nullptr;
}

Value* evaluateConstant(Thread& thread, Revision& from, uint32_t index) {
  Engine& engine = thread.engine();
  const bytecode::ConstantPool& pool = from.file->pool;
  Value value = nullptr;
  if (pool.tag(index) == ConstantTag::String) {
    value = engine.platform().internString(thread, pool.string(index));
    if (!value.asObject()) return nullptr;
  } else if (!checkNativeStack(thread) || !engine.platform().resolveDynamicConstant(thread, from, index, value)) {
    return nullptr;
  }
  if (bytecode::basicTypeOf(pool.loadableDescriptor(index)) != BasicType::Reference)
    return from.holder->metadata().create<Value>(value);
  return reinterpret_cast<Value*>(from.holder->owner->addRoot(value.asObject()).address());
}

Value* mirrorValueOf(const Class* type) {
  return type ? reinterpret_cast<Value*>(type->mirrorRoot.address()) : nullptr;
}

} // namespace

Class* peekClass(const Revision& from, uint32_t index) { return peek<Class>(from, index); }

Class* resolveClass(Thread& thread, Revision& from, uint32_t index) {
  if (Class* known = peekClass(from, index)) [[likely]]
    return known;
  return static_cast<Class*>(settle(thread, *from.holder, from.resolved[index], [&] {
    return loadAndCheck(thread, *from.holder, from.file->pool.className(index));
  }));
}

Field* peekField(const Method& from, Opcode opcode, uint32_t index) {
  auto* field = peek<Field>(*from.revision, index);
  if (!field || field->isStatic() != (opcode == Opcode::Getstatic || opcode == Opcode::Putstatic)) return nullptr;
  return !isWrite(opcode) || (mayWrite(from, *field) && mayWriteFreely(from, *field)) ? field : nullptr;
}

Field* resolveField(Thread& thread, Method& from, Opcode opcode, uint32_t index) {
  if (Field* known = peekField(from, opcode, index)) [[likely]]
    return known;
  const bytecode::MemberRef reference = from.revision->file->pool.memberRef(index);
  Class* named = resolveClass(thread, *from.revision, reference.classIndex);
  if (!named) return nullptr;
  Field* field = linkField(thread, from.holder, {*named, reference.name, reference.descriptor}, opcode);
  if (!field) return nullptr;
  from.revision->resolved[index].store(field, std::memory_order_release);
  if (!isWrite(opcode)) return field;
  if (!mayWrite(from, *field)) {
    throwFinalWrite(thread, from, *named, *field);
    return nullptr;
  }
  if (!mayWriteFreely(from, *field)) announceWrite(thread, *field);
  return field;
}

const ResolvedCall* peekCall(const Method& from, uint32_t bci) {
  if (!bytecode::isInvoke(Opcode{from.code()->bytes[bci]})) return nullptr;
  const CallInstruction site(from, bci);
  const CallLink* link = findLink(from.revision->resolved[site.index].load(std::memory_order_acquire), site.key());
  const void* outcome = link ? link->outcome.load(std::memory_order_acquire) : nullptr;
  return isFailure(outcome) ? nullptr : static_cast<const ResolvedCall*>(outcome);
}

const ResolvedCall* resolveCall(Thread& thread, Method& from, uint32_t bci) {
  if (const ResolvedCall* known = peekCall(from, bci)) [[likely]]
    return known;
  if (!ensureMetadataRoom(thread)) return nullptr;
  const CallInstruction site(from, bci);
  std::atomic<void*>& outcome = linkFor(*from.revision, site).outcome;
  // It goes round again if the unit is replaced meanwhile.
  while (Class* named = findFollowedClass(from, site)) {
    const KeptClasses kept(*named);
    ResolvedCall call;
    if (!checkClassAccess(thread, *from.holder, *named) || !linkThrough(thread, from, site, *named, call))
      return nullptr;
    if (const ResolvedCall* link = thread.engine().units().follow(*named->loader, call, *from.holder, outcome))
      return link;
  }
  return static_cast<ResolvedCall*>(settle(thread, *from.holder, outcome, [&] {
    return site.opcode == Opcode::Invokedynamic ? linkDynamically(thread, from, bci)
                                                : linkNamedMethod(thread, from, bci, site);
  }));
}

Value* peekConstant(const Revision& from, uint32_t index) {
  if (from.file->pool.tag(index) == ConstantTag::Class) return mirrorValueOf(peekClass(from, index));
  return peek<Value>(from, index);
}

Value* resolveConstant(Thread& thread, Revision& from, uint32_t index) {
  if (from.file->pool.tag(index) == ConstantTag::Class) return mirrorValueOf(resolveClass(thread, from, index));
  return static_cast<Value*>(
      settle(thread, *from.holder, from.resolved[index], [&] { return evaluateConstant(thread, from, index); }));
}

} // namespace hunch::runtime
