#include "jdk/Loading.h"

#include "jdk/Hints.h"
#include "jdk/Jvm.h"
#include "runtime/Classes.h"

#include <algorithm>

namespace hunch::jdk {
namespace {

Class* findBootClass(Thread& thread, ClassLoader& loader, std::string_view name) {
  const Module& module = jvm().modules.moduleOfPackage(loader, bytecode::packageOf(name));
  std::optional<std::vector<uint8_t>> bytes =
      module.isNamed() ? jvm().image.readClass(module.name, name) : jvm().bootPath.readClass(name);
  return bytes ? defineClass(thread, loader, std::move(*bytes), {.name = name, .isFromUser = !module.isNamed()})
               : nullptr;
}

bool createMirror(Thread& thread, Class& type) {
  Object* mirror = thread.engine().heap().allocateInstance(thread.buffer, *jvm().classClass);
  if (!mirror) {
    runtime::throwOutOfMemory(thread);
    return false;
  }
  known::mirrorClass.set(mirror, &type);
  known::mirrorModule.set(mirror, moduleOf(type).guest());
  known::mirrorLoader.set(mirror, type.loader->guest());
  if (type.component) known::mirrorComponent.set(mirror, type.component->mirror());
  *type.mirrorRoot = mirror;
  return true;
}

} // namespace

Class* defineClass(Thread& thread, ClassLoader& loader, std::vector<uint8_t> bytes, Definition definition) {
  return runtime::defineClass(thread, loader, std::move(bytes),
                              {.expectedName = definition.name,
                               .trusted = loader.isBoot() && !definition.isFromUser,
                               .hidden = definition.isHidden,
                               .enablePreview = jvm().options.enablesPreview,
                               .nestHost = definition.nestHost,
                               .platformData = &definition});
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

bool prepareClass(Thread& thread, Class& type) {
  Jvm& vm = jvm();

  const auto* definition = static_cast<const Definition*>(std::exchange(type.platformData, nullptr));
  if (type.file) {
    if (type.loader->isBoot()) recordKnownFields(type);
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
