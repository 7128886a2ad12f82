#include "jdk/Jvm.h"
#include "jdk/classes/Reflection.h"
#include "jdk/intrinsics/Intrinsics.h"
#include "jdk/threads/VirtualThreads.h"
#include "jdk/versions/Libraries.h"
#include "runtime/linking/Access.h"

#include <fmt/core.h>

namespace hunch::jdk {

namespace {

PlainField<uint16_t> mirrorModifiers;
PlainField<bool> mirrorIsPrimitive;

} // namespace

void Library25::addFields(FieldTable& fields) const {
  constexpr std::string_view kClass = "java/lang/Class";
  addFieldsOfThreads(fields);
  addFieldsOfStackWalker25(fields);
  addFieldsForMonitors(fields);
  fields.add(kClass, "protectionDomain", known::mirrorDomain)
      .add(kClass, "modifiers", mirrorModifiers)
      .add(kClass, "primitive", mirrorIsPrimitive);
}

void Library25::addNatives(Natives& natives) const {
  Library21::addNatives(natives);
  addStackWalker25(natives);
  addNativesForMonitors(natives);
  addSnapshotNative(natives);
  natives.of("java/lang/Thread").rename("sleep0", "sleepNanos0");
  natives.of("java/lang/ref/PhantomReference").take(natives.of("java/lang/ref/Reference"), "clear0", "clear0");
  natives.of("jdk/internal/misc/CDS").ignore("getCDSConfigStatus").ignore("needsClassInitBarrier0");
}

void Library25::addIntrinsics(codegen::Intrinsics& intrinsics) const {
  addLastingIntrinsics(intrinsics);
  addWideCharSearch(intrinsics, "indexOfChar");
}

void Library25::prepareClass(Class& type) const {
  Library21::prepareClass(type);
  if (type.name == "java/lang/Object") unmountAtMonitors(type);
}

void Library25::prepareMirror(Object* mirror, const Class& type) const {
  mirrorModifiers.set(mirror, static_cast<uint16_t>(modifiersOf(type)));
  mirrorIsPrimitive.set(mirror, type.isPrimitive());
}

std::string Library25::explainSealing(const Class& sealed, const Class& type) const {
  const auto inModule = [](const Class& each) {
    const Module& module = moduleOf(each);
    return fmt::format("{} is in module '{}' with loader {}", each.externalName(),
                       module.isNamed() ? module.name : "unnamed module", describeLoader(*each.loader));
  };
  const auto inPackage = [](const Class& each) {
    const std::string_view package = bytecode::packageOf(each.name);
    return fmt::format("{} is in package '{}' with classloader {}", each.externalName(),
                       package.empty() ? "unnamed" : package, describeLoader(*each.loader));
  };
  if (&moduleOf(sealed) != &moduleOf(type))
    return fmt::format("Failed same module check: subclass {}, and sealed class {}", inModule(type), inModule(sealed));
  if (!type.flags.isPublic() && !runtime::isSameRuntimePackage(sealed, type))
    return fmt::format("Failed same package check: non-public subclass {}, and sealed class {}", inPackage(type),
                       inPackage(sealed));
  return fmt::format("Failed listed permitted subclass check: class {} is not a permitted subclass of {}",
                     type.externalName(), sealed.externalName());
}

Object* Library25::newThreadGroup(Thread& thread, const Handle& parent, const Handle& name) const {
  return construct(thread, "java/lang/ThreadGroup", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", {parent, name});
}

int64_t Library25::findNative(Thread& thread, const Method& method, const Handle& symbol) const {
  const Handle loader(thread, method.holder->loader->guest());
  const Handle name(thread, newString(thread, method.name));
  return callStatic(thread, "java/lang/ClassLoader", "findNative",
                    "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J",
                    {loader, method.holder, symbol, name})
      .asLong();
}

} // namespace hunch::jdk
