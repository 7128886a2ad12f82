// Class loaders, modules and packages.

#include "jdk/Jvm.h"
#include "jdk/classes/Loading.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/linking/Access.h"

#include <algorithm>

namespace hunch::jdk {
namespace {

ClassLoader& loaderOf(Object* guest) { return jvm().modules.loaderOf(guest); }
Module& peerOf(Object& guestModule) { return jvm().modules.moduleOfGuest(&guestModule); }
std::string textOrEmpty(const Object* string) { return string ? textOf(string) : ""; }

Class* forName(Thread& thread, const std::string& binaryName, bool initialize, Object* guestLoader, Class* caller) {
  ClassLoader& loader = loaderOf(guestLoader);
  const std::string name = internalName(binaryName);
  const bool isValid = binaryName.find('/') == std::string::npos && isLoadableName(name);
  Class* type = isValid ? runtime::tryLoadClass(thread, loader, name) : nullptr;
  if (!type && !thread.hasException()) {
    const Handle message(thread, newString(thread, isValid ? name : binaryName)); // Not null, even if it is empty.
    if (Object* exception = construct(thread, "java/lang/ClassNotFoundException", "(Ljava/lang/String;)V", {message}))
      thread.pendingException = exception;
  }
  if (type && caller && !jvm().packageAccess.check(thread, loader, known::mirrorDomain.get(caller->mirror()), *type))
    return nullptr;
  return type && (!initialize || runtime::ensureInitialized(thread, *type)) ? type : nullptr;
}

Class* findBootstrapClass(Thread& thread, Object* binaryName) {
  const std::string name = internalName(textOrEmpty(binaryName));
  return isLoadableName(name) ? runtime::tryLoadClass(thread, thread.engine().bootLoader(), name) : nullptr;
}

Class* findLoadedClass(Thread&, Object* loader, Object* binaryName) {
  return runtime::findLoadedClass(loaderOf(loader), internalName(textOrEmpty(binaryName)));
}

Class* defineFromArray(Thread& thread, Object* loader, Array& bytes, int32_t offset, int32_t length,
                       Definition definition) {
  if (offset < 0 || length < 0 || length > bytes.length() - offset) {
    throwNew(thread, kIndexOutOfBounds);
    return nullptr;
  }
  const uint8_t* first = bytes.data<uint8_t>() + offset;
  return defineClass(thread, loaderOf(loader), {first, first + length}, std::move(definition));
}

Class* defineFromBytes(Thread& thread, Object* loader, Object* name, Array& bytes, int32_t offset, int32_t length,
                       const Handle& domain, Object* source) {
  return defineFromArray(
      thread, loader, bytes, offset, length,
      {.name = internalName(textOrEmpty(name)), .source = textOrEmpty(source), .protectionDomain = &domain});
}

Class* defineUnsafely(Thread& thread, Object*, Object* name, Array& bytes, int32_t offset, int32_t length,
                      Object* loader, const Handle& domain) {
  return defineFromBytes(thread, loader, name, bytes, offset, length, domain, nullptr);
}

Class* defineFromBuffer(Thread& thread, Object* loader, Object* name, Object& buffer, int32_t offset, int32_t length,
                        const Handle& domain, Object* source) {
  const uint8_t* first = static_cast<const uint8_t*>(known::bufferAddress.get(&buffer)) + offset;
  return defineClass(
      thread, loaderOf(loader), {first, first + length},
      {.name = internalName(textOrEmpty(name)), .source = textOrEmpty(source), .protectionDomain = &domain});
}

/// Lookup.defineClass and Lookup.defineHiddenClass.
Class* defineForLookup(Thread& thread, const Handle& loader, Class& lookup, const Handle& name, const Handle& bytes,
                       int32_t offset, int32_t length, const Handle& domain, bool initialize, int32_t flags,
                       const Handle& classData) {
  constexpr int32_t kNestmate = 1;
  constexpr int32_t kHidden = 2;
  constexpr int32_t kStrong = 4;
  constexpr int32_t kVmAnnotations = 8;
  Class* host = flags & kNestmate ? runtime::nestHostOf(thread, lookup) : nullptr;
  if (thread.hasException()) return nullptr;

  Class* type = defineFromArray(thread, loader, *bytes.array(), offset, length,
                                {.name = internalName(textOrEmpty(name)),
                                 .source = lookup.externalName(),
                                 .protectionDomain = &domain,
                                 .classData = &classData,
                                 .nestHost = host,
                                 .isHidden = (flags & kHidden) != 0,
                                 .isWeak = (flags & (kHidden | kStrong)) == kHidden,
                                 .isFromUser = (flags & kHidden) == 0,
                                 .honorsVmAnnotations = (flags & kVmAnnotations) != 0});
  if (!type) return nullptr;
  const runtime::KeptClasses kept(*type);
  return (initialize ? runtime::ensureInitialized(thread, *type) : runtime::linkClass(thread, *type)) ? type : nullptr;
}

Object* assertionDirectives(Thread& thread) {
  const AssertionOptions& options = jvm().options.assertions;
  const Handle directives(thread, allocate(thread, "java/lang/AssertionStatusDirectives"));
  const auto describe = [&](const std::vector<AssertionOptions::Rule>& rules, std::string_view namesField,
                            std::string_view enabledField) {
    const Handle names(thread, mapToArray(thread, "java/lang/String", rules,
                                          [&](const auto& rule) { return newString(thread, rule.name); }));
    Array* enabled = newPrimitiveArray(thread, BasicType::Boolean, rules.size());
    if (!enabled) return;
    std::ranges::transform(rules, enabled->data<bool>(), &AssertionOptions::Rule::isEnabled);
    setField(directives, namesField, names.get());
    setField(directives, enabledField, enabled);
  };
  describe(options.classes, "classes", "classEnabled");
  describe(options.packages, "packages", "packageEnabled");
  if (directives) setField(directives, "deflt", options.userDefault);
  return directives;
}

void defineModule(Thread& thread, Object& guest, bool isOpen, Object* version, Object* location, Array* packageNames) {
  if (!runtime::ensureMetadataRoom(thread)) return;
  std::vector<std::string> packages;
  if (packageNames)
    for (const Object* name : packageNames->references()) packages.push_back(internalName(textOf(name)));
  Module module{.loader = &loaderOf(known::moduleLoader.get(&guest)),
                .name = textOf(known::moduleName.get(&guest)),
                .version = textOrEmpty(version),
                .location = textOrEmpty(location),
                .isOpen = isOpen};
  if (auto defined = jvm().modules.define(&guest, std::move(module), packages); !defined)
    throwNew(thread, kIllegalState, defined.error().message);
}

/// The packages from which the boot loader has loaded a class.
std::set<std::string> bootPackages(Thread& thread) {
  std::set<std::string> packages;
  for (const Class* type : runtime::LoadedClasses(thread.engine()))
    if (type->file && type->loader->isBoot()) packages.emplace(bytecode::packageOf(type->name));
  return packages;
}

Array* bootPackageNames(Thread& thread) {
  return mapToArray(thread, "java/lang/String", bootPackages(thread),
                    [&](std::string_view name) { return newString(thread, name); });
}

Object* bootPackageLocation(Thread& thread, const std::string& name) {
  const Module& module = jvm().modules.moduleOfPackage(thread.engine().bootLoader(), name);
  if (!bootPackages(thread).contains(name)) return nullptr;
  return newStringOrNull(thread, module.isNamed() ? module.location : jvm().bootPath.locationOf(name));
}

} // namespace

void addLoaderNatives(Natives& natives) {
  natives.of("java/lang/Class").add<forName>("forName0");
  natives.of("jdk/internal/misc/Unsafe").add<defineUnsafely>("defineClass0");
  natives.of("java/lang/ClassLoader")
      .ignore("registerNatives")
      .add<defineForLookup>("defineClass0")
      .add<defineFromBytes>("defineClass1")
      .add<defineFromBuffer>("defineClass2")
      .add<findBootstrapClass>("findBootstrapClass")
      .add<findLoadedClass>("findLoadedClass0")
      .add<assertionDirectives>("retrieveDirectives");
  natives.of("java/lang/Module")
      .add<defineModule>("defineModule0")
      .add("addReads0",
           [](Thread&, Object& from, Object* to) { jvm().modules.addReads(peerOf(from), to ? &peerOf(*to) : nullptr); })
      .add("addExports0", [](Thread&, Object& from, const std::string& package,
                             Object& to) { jvm().modules.addExport(peerOf(from), internalName(package), peerOf(to)); })
      .add("addExportsToAll0",
           [](Thread&, Object& from, const std::string& package) {
             jvm().modules.addExportToAll(peerOf(from), internalName(package));
           })
      .add("addExportsToAllUnnamed0", [](Thread&, Object& from, const std::string& package) {
        jvm().modules.addExportToAllUnnamed(peerOf(from), internalName(package));
      });
  natives.of("jdk/internal/loader/BootLoader")
      .add<bootPackageNames>("getSystemPackageNames")
      .add<bootPackageLocation>("getSystemPackageLocation")
      .add("setBootLoaderUnnamedModule0", [](Thread&, Object& module) { jvm().modules.setBootUnnamedModule(&module); });
}

} // namespace hunch::jdk
