#include "bytecode/ClassFile.h"
#include "bytecode/ModifiedUtf8.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/Primitives.h"
#include "runtime/classes/ClassBuilder.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/classes/SupertypeChecks.h"
#include "runtime/classes/Units.h"
#include "runtime/classes/Unloading.h"
#include "runtime/threads/Monitors.h"
#include "support/Statistics.h"
#include "support/log/UnifiedLog.h"

#include <algorithm>
#include <fmt/core.h>

namespace hunch::runtime {
namespace {

/// Returns the class that the loader knows by the name from now on, which another thread may have supplied first.
Class* recordInitiation(Thread& thread, ClassLoader& loader, Class& type) {
  const auto [recorded, demanded] = thread.engine().classes().record(loader, type);
  if (recorded) return recorded;
  Platform& platform = thread.engine().platform();
  throwNew(thread, "java/lang/LinkageError",
           fmt::format("loader constraint violation: loader {} wants to load {} {}. A different {} with the same name "
                       "was previously loaded by {}.{}",
                       platform.describeLoader(loader), type.kindName(), type.externalName(), demanded->kindName(),
                       platform.describeLoader(*demanded->loader), lineageSuffix(*demanded)));
  return nullptr;
}

Class* askLoader(Thread& thread, ClassLoader& loader, std::string_view name) {
  const std::string_view outer = std::exchange(thread.wantedBootClass, loader.isBoot() ? name : std::string_view());
  Class* type = thread.engine().platform().findClass(thread, loader, name);
  thread.wantedBootClass = outer;
  return type && type->name == name ? recordInitiation(thread, loader, *type) : nullptr;
}

Class* askLoaderUnderItsLock(Thread& thread, ClassLoader& loader, std::string_view name) {
  enterMonitor(thread, loader.guest());
  Class* type = findLoadedClass(loader, name);
  if (!type) type = askLoader(thread, loader, name);
  tryExitMonitor(thread, loader.guest());
  return type;
}

/// A unit has no classes but those that it was given. It takes any other from its base.
Class* askBase(Thread& thread, ClassLoader& unit, std::string_view name) {
  Class* type = tryLoadClass(thread, *unit.base, name);
  // The base may have bound the name to a unit that has since been dropped.
  return type && !type->loader->isUnit() ? recordInitiation(thread, unit, *type) : nullptr;
}

Class* tryLoadArrayClass(Thread& thread, ClassLoader& loader, std::string_view name) {
  if (!bytecode::isValidFieldDescriptor(name)) return nullptr;
  const size_t dimensions = name.find_first_not_of('[');
  const std::string_view element = name.substr(dimensions);
  Class* type = element.front() == 'L' ? tryLoadClass(thread, loader, bytecode::classNameOfDescriptor(element))
                                       : &thread.engine().primitiveClass(bytecode::basicTypeOf(element));
  for (size_t i = 0; type && i < dimensions; ++i) type = arrayClassOf(thread, *type);
  return type;
}

void throwReadError(Thread& thread, const bytecode::ReadError& error) {
  using enum bytecode::ReadError::Kind;
  switch (error.kind) {
  case ClassFormat: return throwNew(thread, "java/lang/ClassFormatError", error.message);
  case UnsupportedVersion: return throwNew(thread, "java/lang/UnsupportedClassVersionError", error.message);
  case NoClassDefFound: return throwNew(thread, "java/lang/NoClassDefFoundError", error.message);
  }
}

bool loadSupertypes(Thread& thread, ClassLoader& loader, const bytecode::ClassFile& file, Supertypes& supertypes) {
  auto& pending = thread.classesBeingDefined;
  const std::pair<const ClassLoader*, std::string_view> self = {&loader, file.name};
  if (std::ranges::find(pending, self) != pending.end()) {
    throwNew(thread, "java/lang/ClassCircularityError", file.name);
    return false;
  }
  pending.push_back(self);
  for (const uint16_t index : file.interfaces) {
    supertypes.interfaces.push_back(loadClass(thread, loader, file.pool.className(index)));
    if (thread.hasException()) break;
  }
  if (!thread.hasException() && !file.superName.empty()) supertypes.super = loadClass(thread, loader, file.superName);
  pending.pop_back();
  return !thread.hasException();
}

bool checkPackagesOfSupertypes(Thread& thread, const Class& type) {
  const auto isAllowed = [&](const Class* supertype) {
    return !supertype || thread.engine().platform().checkPackageAccess(thread, type, *supertype);
  };
  return std::ranges::all_of(type.interfaces, isAllowed) && isAllowed(type.super);
}

void reportDefinition(const Class& type, std::string_view source) {
  ++type.engine->statistics().classesLoaded;
  if (UnifiedLog& log = type.engine->log(); log.isOn(LogTopic::ClassLoad))
    log.write(LogTopic::ClassLoad,
              bytecode::toStandardUtf8(
                  fmt::format("{} source: {}", type.externalName(), source.empty() ? "__JVM_DefineClass__" : source)));
}

/// The boot loader has no lock: threads that want the same class each read it, and all take the first result.
Class* settleDuplicate(Thread& thread, ClassLoader& loader, Class& existing) {
  if (loader.isBoot() && thread.wantedBootClass == existing.name) return &existing;
  throwNew(thread, "java/lang/LinkageError",
           fmt::format("loader {} attempted duplicate {} definition for {}.{}",
                       thread.engine().platform().describeLoader(loader), existing.kindName(), existing.externalName(),
                       lineageSuffix(existing)));
  return nullptr;
}

} // namespace

Class* findLoadedClass(ClassLoader& loader, std::string_view name) {
  if (!name.starts_with('[')) return loader.engine().classes().find(loader, name);
  if (!bytecode::isValidFieldDescriptor(name)) return nullptr;
  const std::string_view inner = name.substr(1);
  const BasicType basicType = bytecode::basicTypeOf(inner);
  const Class* component = basicType == BasicType::Reference
                               ? findLoadedClass(loader, bytecode::classNameOfDescriptor(inner))
                               : &loader.engine().primitiveClass(basicType);
  return component ? component->arrayClass.load(std::memory_order_acquire) : nullptr;
}

Class* tryLoadClass(Thread& thread, ClassLoader& loader, std::string_view name) {
  if (name.starts_with('[')) return tryLoadArrayClass(thread, loader, name);
  if (Class* known = findLoadedClass(loader, name)) return known;
  if (!checkNativeStack(thread)) return nullptr;
  if (Class* inUnit = loader.base ? thread.engine().units().find(name) : nullptr)
    return recordInitiation(thread, loader, *inUnit);
  if (loader.isUnit()) return askBase(thread, loader, name);
  return loader.locksWhileLoading ? askLoaderUnderItsLock(thread, loader, name) : askLoader(thread, loader, name);
}

Class* loadClass(Thread& thread, ClassLoader& loader, std::string_view name) {
  if (Class* type = tryLoadClass(thread, loader, name)) return type;
  if (!thread.hasException() || hasExceptionOf(thread, "java/lang/ClassNotFoundException"))
    throwNew(thread, "java/lang/NoClassDefFoundError", name, thread.takeException());
  return nullptr;
}

Class* loadType(Thread& thread, ClassLoader& loader, std::string_view descriptor) {
  const BasicType type = bytecode::basicTypeOf(descriptor);
  if (type != BasicType::Reference) return &thread.engine().primitiveClass(type);
  return loadClass(thread, loader, bytecode::classNameOfDescriptor(descriptor));
}

Class* defineClass(Thread& thread, ClassLoader& loader, std::vector<uint8_t> bytes, const DefineOptions& options) {
  auto file = bytecode::readClassFile(std::move(bytes), {.nameForErrors = options.expectedName,
                                                         .trusted = options.trusted,
                                                         .enablePreview = options.enablePreview,
                                                         .newestVersion = options.newestVersion});
  if (!file) {
    throwReadError(thread, file.error());
    return nullptr;
  }
  return defineClass(thread, loader, std::move(*file), options);
}

Class* defineClass(Thread& thread, ClassLoader& loader, bytecode::ClassFile&& file, const DefineOptions& options) {
  using enum heap::LowMemoryLevel;
  KeptClasses kept;
  kept.add(loader.owner());
  if (!makeRoomForClass(thread, options.trusted ? Short : Ample, !options.trusted)) return nullptr;
  if (!options.hidden && !options.expectedName.empty() && options.expectedName != file.name) {
    throwNew(thread, "java/lang/NoClassDefFoundError",
             fmt::format("{} (wrong name: {})", options.expectedName, file.name));
    return nullptr;
  }

  Supertypes supertypes;
  if (!loadSupertypes(thread, loader, file, supertypes)) return nullptr;
  if (Class* existing = options.hidden ? nullptr : findLoadedClass(loader, file.name))
    return settleDuplicate(thread, loader, *existing);

  Class& type = startClass(loader, std::move(file), supertypes, options);
  kept.add(type);
  if (!options.trusted && (!checkPackagesOfSupertypes(thread, type) || !checkSupertypes(thread, type))) return nullptr;
  if (!finishClass(thread, type)) return nullptr;
  notePrimitives(type);
  if (options.hidden)
    thread.engine().classes().addUnnamed(type);
  else if (Class* recorded = recordInitiation(thread, loader, type); recorded != &type)
    return recorded ? settleDuplicate(thread, loader, *recorded) : nullptr;
  reportDefinition(type, options.source);
  return &type;
}

Class* arrayClassOf(Thread& thread, Class& component) {
  if (Class* known = component.arrayClass.load(std::memory_order_acquire)) return known;
  Engine& engine = thread.engine();
  Supertypes supertypes = {.super = &engine.objectClass()};
  for (const std::string_view name : {"java/lang/Cloneable", "java/io/Serializable"}) {
    supertypes.interfaces.push_back(loadClass(thread, engine.bootLoader(), name));
    if (!supertypes.interfaces.back()) return nullptr;
  }
  Class* array = buildArrayClass(thread, component, supertypes);
  return array ? &engine.classes().addArray(*array) : nullptr;
}

} // namespace hunch::runtime
