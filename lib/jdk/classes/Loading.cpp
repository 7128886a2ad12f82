#include "jdk/classes/Loading.h"

#include "bytecode/ClassFile.h"
#include "jdk/Jvm.h"
#include "jdk/classes/ClassData.h"
#include "jdk/classes/ClassEvents.h"
#include "jdk/classes/Hints.h"
#include "runtime/Executor.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/classes/MetadataOwner.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch::jdk {
namespace {

/// `contents` are the bytes of a class file, or what they have been parsed into.
Class* defineFrom(Thread& thread, ClassLoader& loader, auto&& contents, Definition& definition) {
  Class* type = runtime::defineClass(thread, loader, std::forward<decltype(contents)>(contents),
                                     {.expectedName = definition.name,
                                      .trusted = loader.isBoot() && !definition.isFromUser,
                                      .hidden = definition.isHidden,
                                      .isWeak = definition.isWeak,
                                      .enablePreview = jvm().options.enablesPreview,
                                      .newestVersion = library().release.classFileVersion,
                                      .nestHost = definition.nestHost,
                                      .source = definition.source,
                                      .platformData = &definition});
  if (type) logDefinition(thread, *type, definition.source);
  return type;
}

Class* transformAndDefine(Thread& thread, ClassLoader& loader, std::vector<uint8_t> bytes, Definition& definition) {
  if (definition.isHidden || !jvm().agents.transformsClasses())
    return defineFrom(thread, loader, std::move(bytes), definition);
  runtime::KeptClasses kept;
  kept.add(loader.owner());
  Transformation result = jvm().agents.transform(
      thread, {.loader = loader, .name = definition.name, .domain = definition.protectionDomain}, std::move(bytes));
  definition.isFromUser |= result.isChanged;
  definition.untransformed = std::move(result.untransformed);
  Class* type = defineFrom(thread, loader, std::move(result.bytes), definition);
  if (type && result.isChanged) letModuleReadAgents(thread, *type);
  return thread.hasException() ? nullptr : type;
}

Class* findInImage(Thread& thread, ClassLoader& loader, const std::string& module, std::string_view name) {
  std::optional<bytecode::ClassFile> file =
      jvm().agents.transformsClasses() ? std::nullopt : jvm().readAhead.take(module, name);
  std::optional<std::vector<uint8_t>> bytes = file ? std::nullopt : jvm().image.readClass(module, name);
  if (!file && !bytes) return nullptr;
  if (!jvm().options.flags.AOTCacheOutput.empty()) jvm().readAhead.note(module, name);
  const std::string source = "jrt:/" + module;
  Definition definition{.name = name, .source = source};
  return file ? defineFrom(thread, loader, std::move(*file), definition)
              : transformAndDefine(thread, loader, std::move(*bytes), definition);
}

Class* findBootClass(Thread& thread, ClassLoader& loader, std::string_view name) {
  const Module& module = jvm().modules.moduleOfPackage(loader, bytecode::packageOf(name));
  const auto patch = jvm().patches.find(module.name);
  BootPath* usersPath = !module.isNamed() ? &jvm().bootPath : patch != jvm().patches.end() ? &patch->second : nullptr;
  std::optional<std::vector<uint8_t>> bytes = usersPath ? usersPath->readClass(name) : std::nullopt;
  if (!bytes) return module.isNamed() ? findInImage(thread, loader, module.name, name) : nullptr;
  const std::string source = usersPath->locationOf(bytecode::packageOf(name));
  return defineClass(thread, loader, std::move(*bytes), {.name = name, .source = source, .isFromUser = true});
}

/// A subclass of MagicAccessorImpl is neither verified nor held to the rules of access, so only reflection may make
/// one.
bool checkReflectiveSuperclass(Thread& thread, const Class& type) {
  if (!type.super || type.loader->isBoot() || !type.super->loader->isBoot() ||
      bytecode::packageOf(type.super->name) != "jdk/internal/reflect" ||
      extendsBootClass(classOf(type.loader->guest()), "jdk/internal/reflect/DelegatingClassLoader"))
    return true;
  throwNew(thread, "java/lang/IllegalAccessError",
           fmt::format("class {} loaded by {} cannot access jdk/internal/reflect superclass {}", type.externalName(),
                       describeLoader(*type.loader), type.super->externalName()));
  return false;
}

bool createMirror(Thread& thread, Class& type) {
  Object* mirror = thread.engine().heap().allocateInstance(thread.buffer, *jvm().classClass);
  if (!mirror) {
    runtime::throwOutOfMemory(thread);
    return false;
  }
  known::mirrorClass.set(mirror, &type);
  type.owner->tieTo(*mirror);
  known::mirrorModule.set(mirror, moduleOf(type).guest());
  known::mirrorLoader.set(mirror, type.loader->guest());
  if (type.component) {
    known::mirrorComponent.set(mirror, type.component->mirror());
    known::mirrorDomain.set(mirror, known::mirrorDomain.get(type.component->mirror()));
  }
  library().prepareMirror(mirror, type);
  *type.mirrorRoot = mirror;
  return true;
}

Object* protectionDomainOf(const Class& type) {
  if (type.mirror()) return known::mirrorDomain.get(type.mirror());
  // The class is still being defined.
  const Handle* domain = static_cast<const Definition*>(type.platformData)->protectionDomain;
  return domain ? domain->get() : nullptr;
}

/// Empty for a malformed class, whose definition then fails.
std::string nameIn(const std::vector<uint8_t>& bytes) {
  const auto file = bytecode::readClassFile(bytes, {.enablePreview = jvm().options.enablesPreview});
  return std::string(file ? file->name : "");
}

} // namespace

Class* defineClass(Thread& thread, ClassLoader& loader, std::vector<uint8_t> bytes, Definition definition) {
  if (!checkPackageIsOpen(thread, loader, definition.name.empty() ? nameIn(bytes) : definition.name)) return nullptr;
  return transformAndDefine(thread, loader, std::move(bytes), definition);
}

Class* findClass(Thread& thread, ClassLoader& loader, std::string_view name) {
  if (loader.isBoot()) return findBootClass(thread, loader, name);
  const Handle guest(thread, loader.guest());
  const Handle binaryName(thread, newString(thread, bytecode::externalName(name)));
  const Object* mirror =
      callVirtual(thread, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", {guest, binaryName}).asObject();
  if (thread.hasException()) return nullptr;
  if (mirror && classOfMirror(mirror).name == name) return &classOfMirror(mirror);
  throwNew(thread, "java/lang/ClassNotFoundException", name);
  return nullptr;
}

bool checkPackageAccess(Thread& thread, const Class& from, const Class& target) {
  if (from.loader->isBoot()) return true;
  return jvm().packageAccess.check(thread, *from.loader, protectionDomainOf(from), target);
}

bool prepareClass(Thread& thread, Class& type) {
  Jvm& vm = jvm();

  auto* definition = static_cast<Definition*>(std::exchange(type.platformData, nullptr));
  if (type.file) {
    if (!checkReflectiveSuperclass(thread, type)) return false;
    if (type.loader->isBoot()) vm.fields.record(type);
    if (type.loader->isBoot() && type.name == "java/lang/ref/SoftReference") vm.softClock.attach(type);
    applyHints(type, type.loader->isBoot() || (definition && definition->honorsVmAnnotations));
  }

  if (!vm.classClass) {
    vm.classesAwaitingMirrors.push_back(&type);
    if (type.name != "java/lang/Class") return true;
    vm.classClass = &type;
    return std::ranges::all_of(vm.classesAwaitingMirrors, [&](Class* early) { return createMirror(thread, *early); });
  }
  if (!createMirror(thread, type)) return false;
  if (definition && definition->protectionDomain) known::mirrorDomain.set(type.mirror(), *definition->protectionDomain);
  if (definition && definition->classData) known::mirrorData.set(type.mirror(), *definition->classData);
  if (definition && !definition->untransformed.empty())
    ClassData::of(type).untransformed = std::move(definition->untransformed);
  return true;
}

std::string internalName(std::string name) {
  std::ranges::replace(name, '.', '/');
  return name;
}

bool isLoadableName(std::string_view name) {
  return name.starts_with('[') ? bytecode::isValidFieldDescriptor(name) : bytecode::isValidClassName(name);
}

Object* nameOfClass(Thread& thread, const Class& type) {
  if (Object* name = known::mirrorName.get(type.mirror())) return name;
  Object* name = newInternedString(thread, type.externalName());
  known::mirrorName.set(type.mirror(), name);
  return name;
}

std::string descriptorOf(const Class& type) {
  if (type.isPrimitive()) return {bytecode::descriptorCharOf(type.basicType)};
  return bytecode::descriptorOfClassName(type.name);
}

} // namespace hunch::jdk
