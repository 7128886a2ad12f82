#include "runtime/classes/ClassBuilder.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/DispatchTables.h"
#include "runtime/classes/FieldLayout.h"
#include "runtime/classes/Hierarchy.h"
#include "runtime/classes/Metadata.h"
#include "runtime/classes/Metaspace.h"
#include "runtime/threads/Thread.h"

#include <fmt/core.h>

namespace hunch::runtime {
namespace {

using bytecode::kAccAbstract;
using bytecode::kAccFinal;
using bytecode::kAccPublic;

static_assert(std::is_trivially_destructible_v<Class>);

/// A parsed class file lies outside its arena. With its tables, it takes about this many times its size.
constexpr size_t kParsedToFileSize = 2;

Class& allocateClass(ClassLoader& loader, MetadataOwner& owner, const Supertypes& supertypes, size_t newSlots) {
  Engine& engine = loader.engine();
  const size_t slots = (supertypes.super ? supertypes.super->vtableSize : 0) + newSlots;
  Class& type = *new (owner.arena().allocate(sizeof(Class) + (slots * sizeof(Method*)), alignof(Class))) Class;
  type.engine = &engine;
  type.loader = &loader;
  type.owner = &owner;
  if (!owner.isPermanent()) type.group = &owner;
  type.references = &engine.heap().references();
  type.super = supertypes.super;
  type.interfaces = copyToArena(type.metadata(), supertypes.interfaces);
  type.mirrorRoot = owner.addRoot(nullptr);
  type.depth = Class::kDisplaySize;
  if (type.super) std::ranges::copy(type.super->display, type.display);
  return type;
}

void declareMethods(Class& type) {
  type.methods = type.revision->methods = constructArray<Method>(type.metadata(), type.file->methods.size());
  auto next = type.methods.begin();
  for (const bytecode::MethodInfo& info : type.file->methods) declareMethod(*next++, *type.revision, info);
}

bool needsFinalization(const Class& type) {
  const Method* finalize = type.findMethod("finalize", "()V");
  if (!finalize || finalize->isStatic()) return type.super && type.super->hasFinalizer;
  return !finalize->code() || finalize->code()->bytes.size() > 1;
}

void removeReferent(Class& type) {
  std::vector<uint32_t> offsets(type.referenceOffsets.begin(), type.referenceOffsets.end());
  if (std::erase(offsets, type.referentOffset) != 0) type.referenceOffsets = copyToArena(type.metadata(), offsets);
}

Class* finishFilelessClass(Thread& thread, Class& type) {
  type.state = ClassState::Initialized;
  buildVtable(type);
  buildInterfaceTable(type);
  thread.engine().executor().prepareClass(type);
  return thread.engine().platform().prepareClass(thread, type) ? &type : nullptr;
}

} // namespace

Revision& addRevision(Class& type, bytecode::ClassFile&& parsed, bool isTrusted) {
  heap::MetadataArena& arena = type.metadata();
  const auto& file = *arena.create<bytecode::ClassFile>(std::move(parsed));
  arena.charge(file.bytes.size() * kParsedToFileSize);
  if (!isTrusted) type.engine->metaspace().addClass(*type.owner, file.bytes.size());
  Revision& revision = *arena.create<Revision>(&type, &file);
  revision.resolved = arena.allocateArray<std::atomic<void*>>(file.pool.size()).data();
  revision.resolved[file.thisClass].store(&type, std::memory_order_relaxed);
  return revision;
}

void declareMethod(Method& method, Revision& revision, const bytecode::MethodInfo& info) {
  Class& type = *revision.holder;
  method.holder = &type;
  method.revision = &revision;
  method.info = &info;
  if (info.code) method.main.body = type.metadata().create<MethodBody>(method, *info.code);
  method.name = info.name;
  method.descriptor = info.descriptor;
  method.flags = info.flags;
  if (info.flags.isAbstract()) {
    method.native.store(throwAbstractMethod, std::memory_order_relaxed);
    method.isHidden = true;
  }
  method.prepare(*type.owner);
}

Class& startClass(ClassLoader& loader, bytecode::ClassFile&& parsed, const Supertypes& supertypes,
                  const DefineOptions& options) {
  Engine& engine = loader.engine();
  MetadataOwner& owner = options.isWeak ? engine.metaspace().addOwner(Lifetime::Mortal) : loader.owner();
  owner.require(loader.owner());
  if (options.nestHost) owner.require(*options.nestHost->owner);

  const auto newSlots = std::ranges::count_if(
      parsed.methods, [](const bytecode::MethodInfo& method) { return isDispatchable(method.name, method.flags); });
  Class& type = allocateClass(loader, owner, supertypes, parsed.flags.isInterface() ? 0 : newSlots);
  type.revision = &addRevision(type, std::move(parsed), options.trusted);
  const bytecode::ClassFile& file = *type.revision->file;
  type.file = &file;
  type.name = file.name;
  type.flags = file.flags;
  type.isTrusted = options.trusted;
  type.isHidden = options.hidden;
  type.platformData = options.platformData;
  if (options.hidden) {
    const std::string_view stem = options.expectedName.empty() ? file.name : options.expectedName;
    type.name = copyToArena(type.metadata(), fmt::format("{}+0x{:016x}", stem, engine.classes().nextHiddenNumber()));
    type.nestHost = options.nestHost ? options.nestHost : &type;
  }
  if (!type.isInterface()) {
    type.depth = type.super ? type.super->depth + 1 : 0;
    if (type.depth < Class::kDisplaySize) type.display[type.depth] = &type;
  }
  return type;
}

bool finishClass(Thread& thread, Class& type) {
  Engine& engine = thread.engine();
  layOutFields(type);
  declareMethods(type);
  const std::vector<Method*> overridden = buildVtable(type);
  buildInterfaceTable(type);
  type.hasFinalizer = needsFinalization(type);
  if (type.super) {
    type.referenceStrength = type.super->referenceStrength;
    type.referentOffset = type.super->referentOffset;
    type.deliveredOffset = type.super->deliveredOffset;
    type.coroutineLayout = type.super->coroutineLayout;
  }

  engine.executor().prepareClass(type);
  if (!engine.platform().prepareClass(thread, type)) return false;
  if (type.referenceStrength != heap::ReferenceStrength::None) removeReferent(type);
  addToHierarchy(thread, type, overridden);
  return true;
}

Class* buildArrayClass(Thread& thread, Class& component, const Supertypes& supertypes) {
  if (!ensureMetadataRoom(thread)) return nullptr;
  Class& type = allocateClass(*component.loader, *component.owner, supertypes, 0);
  const std::string element = component.isPrimitive() ? std::string(1, bytecode::descriptorCharOf(component.basicType))
                                                      : bytecode::descriptorOfClassName(component.name);
  type.name = copyToArena(type.metadata(), "[" + element);
  type.flags.bits = (component.flags.bits & kAccPublic) | kAccFinal | kAccAbstract;
  type.kind = component.isPrimitive() ? heap::ShapeKind::PrimitiveArray : heap::ShapeKind::ReferenceArray;
  type.elementSize = bytesInHeap(component.basicType, *type.references);
  type.component = &component;
  return finishFilelessClass(thread, type);
}

Class* buildPrimitiveClass(Thread& thread, BasicType basicType) {
  ClassLoader& loader = thread.engine().bootLoader();
  Class& type = allocateClass(loader, loader.owner(), {}, 0);
  type.name = bytecode::nameOf(basicType);
  type.flags.bits = kAccPublic | kAccFinal | kAccAbstract;
  type.basicType = basicType;
  return finishFilelessClass(thread, type);
}

} // namespace hunch::runtime
