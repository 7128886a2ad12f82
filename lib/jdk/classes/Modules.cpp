#include "jdk/classes/Modules.h"

#include "jdk/Jvm.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/threads/Monitors.h"

#include <fmt/core.h>

namespace hunch::jdk {
namespace {

std::string describeModule(const Module& module) {
  if (module.isNamed()) return "module " + module.name;
  Thread* thread = Thread::current();
  // A compiler thread may ask, and must keep off the heap.
  if (!thread || thread->state != runtime::ThreadState::Running || !module.guest()) return "unnamed module";
  return fmt::format("unnamed module @{:#x}", runtime::identityHash(*thread, module.guest()));
}

std::string describeHome(const Class& type) {
  const Module& module = moduleOf(type);
  std::string name = module.isNamed() ? "module " + module.name : "unnamed module";
  const bool isOfJdk = module.location.starts_with("jrt:/java.") || module.location.starts_with("jrt:/jdk.");
  if (!module.version.empty() && !isOfJdk) name += "@" + module.version;
  return fmt::format("{} of loader {}", name, describeLoader(*module.loader));
}

} // namespace

Module& moduleOf(const Class& type) {
  const Class& element = type.elementType();
  return jvm().modules.moduleOfPackage(*type.loader,
                                       element.isPrimitive() ? "java/lang" : bytecode::packageOf(element.name));
}

bool loadModule(Thread& thread, std::string_view name) {
  const Handle text(thread, newString(thread, name));
  callStatic(thread, "jdk/internal/module/Modules", "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;", {text});
  return !thread.hasException();
}

Object* Module::guest() const {
  if (root) return *root;
  return loader->isBoot() ? nullptr : known::loaderUnnamedModule.get(loader->guest());
}

Modules::Modules(runtime::Engine& engine) : engine_(engine) {
  adopt(engine.bootLoader());
  javaBase_ = &namespaceOf(engine.bootLoader()).named.emplace_back();
  javaBase_->loader = &engine.bootLoader();
  javaBase_->name = "java.base";
}

void Modules::adopt(ClassLoader& loader) {
  Namespace& names = namespaces_.emplace_back();
  names.unnamed.loader = &loader;
  loader.platformData = &names;
}

ClassLoader& Modules::loaderOf(Object* guestLoader) {
  if (!guestLoader) return engine_.bootLoader();
  const auto peer = known::loaderPeer.atomic(guestLoader);
  if (ClassLoader* loader = peer) return *loader;
  const std::scoped_lock lock(mutex_);
  if (!peer.load()) {
    const Class& type = classOf(guestLoader);
    const bool isBuiltIn = type.loader->isBoot() && type.name.starts_with("jdk/internal/loader/ClassLoaders$");
    ClassLoader& loader = runtime::createClassLoader(
        engine_, guestLoader, isBuiltIn ? runtime::Lifetime::Permanent : runtime::Lifetime::Mortal);
    loader.owner().tieTo(*guestLoader);
    loader.locksWhileLoading = !known::loaderLockMap.get(guestLoader);
    adopt(loader);
    peer = &loader;
  }
  return *peer.load();
}

Module& Modules::moduleOfGuest(Object* guestModule) {
  if (Module* named = known::modulePeer.get(guestModule)) return *named;
  return namespaceOf(loaderOf(known::moduleLoader.get(guestModule))).unnamed;
}

Modules::Package* Modules::findPackage(const ClassLoader& loader, std::string_view name) {
  auto& packages = namespaceOf(loader).packages;
  const auto found = packages.find(name);
  return found == packages.end() ? nullptr : &found->second;
}

Module& Modules::moduleOfPackage(const ClassLoader& loader, std::string_view package) {
  const std::scoped_lock lock(mutex_);
  if (loader.isBoot() && !javaBase_->root) return *javaBase_;
  const Package* found = findPackage(loader, package);
  return found ? *found->module : namespaceOf(loader).unnamed;
}

Expected<void> Modules::define(Object* guestModule, Module module, std::span<const std::string> packages) {
  std::unique_lock lock(mutex_);
  for (const std::string& package : packages) {
    const Package* other = findPackage(*module.loader, package);
    if (!other) continue;
    if (other->module->name == module.name) return Error{fmt::format("Module {} is already defined", module.name)};
    return Error{fmt::format("Package {} for module {} is already in another module, {}, defined to the class loader",
                             bytecode::externalName(package), module.name, other->module->name)};
  }
  const bool isJavaBase = module.loader->isBoot() && module.name == javaBase_->name;
  Module& defined = isJavaBase ? *javaBase_ : namespaceOf(*module.loader).named.emplace_back();
  defined = std::move(module);
  defined.root = defined.loader->owner().addRoot(guestModule);
  known::modulePeer.set(guestModule, &defined);
  for (const std::string& package : packages) namespaceOf(*defined.loader).packages[package].module = &defined;
  lock.unlock(); // Unloading takes it after the lock that LoadedClasses needs.
  if (isJavaBase)
    for (const Class* type : runtime::LoadedClasses(engine_)) known::mirrorModule.set(type->mirror(), guestModule);
  return {};
}

void Modules::setBootUnnamedModule(Object* guestModule) {
  namespaceOf(engine_.bootLoader()).unnamed.root = engine_.strongRoots().add(guestModule);
}

void Modules::addReads(Module& from, const Module* to) {
  const std::scoped_lock lock(mutex_);
  if (to)
    from.reads.insert(to);
  else
    from.readsAllUnnamed = true;
}

void Modules::addExport(const Module& from, std::string_view package, const Module& to) {
  const std::scoped_lock lock(mutex_);
  if (Package* found = findPackage(*from.loader, package)) found->exportedTo.insert(&to);
}

void Modules::addExportToAll(const Module& from, std::string_view package) {
  const std::scoped_lock lock(mutex_);
  if (Package* found = findPackage(*from.loader, package)) found->isExportedToAll = true;
}

void Modules::addExportToAllUnnamed(const Module& from, std::string_view package) {
  const std::scoped_lock lock(mutex_);
  if (Package* found = findPackage(*from.loader, package)) found->isExportedToAllUnnamed = true;
}

std::string Modules::checkAccess(const Class& from, const Class& target) {
  const Module& user = moduleOf(from);
  const Module& owner = moduleOf(target);
  if (&user == &owner) return {};
  const auto refusal = [&](std::string_view reason) {
    return fmt::format("class {} (in {}) cannot access class {} (in {}) because {}", from.externalName(),
                       describeModule(user), target.externalName(), describeModule(owner), reason);
  };

  const std::scoped_lock lock(mutex_);
  const bool reads = !user.isNamed() || &owner == javaBase_ || user.reads.contains(&owner) ||
                     (user.readsAllUnnamed && !owner.isNamed());
  if (!reads) return refusal(fmt::format("{} does not read {}", describeModule(user), describeModule(owner)));
  if (!owner.isNamed() || owner.isOpen) return {};
  const std::string_view name = bytecode::packageOf(target.name);
  const Package* package = findPackage(*owner.loader, name);
  if (!package || package->isExportedToAll || package->exportedTo.contains(&user) ||
      (package->isExportedToAllUnnamed && !user.isNamed()))
    return {};
  return refusal(fmt::format("{} does not export {} to {}", describeModule(owner), bytecode::externalName(name),
                             describeModule(user)));
}

void Modules::forgetDyingLoaders() {
  const auto isDying = [](const Module* module) { return module->loader->owner().isDying(); };
  const std::scoped_lock lock(mutex_);
  for (Namespace& names : namespaces_) {
    std::erase_if(names.unnamed.reads, isDying);
    for (Module& module : names.named) std::erase_if(module.reads, isDying);
    for (auto& [name, package] : names.packages) std::erase_if(package.exportedTo, isDying);
  }
  namespaces_.remove_if([&](const Namespace& names) { return isDying(&names.unnamed); });
}

static std::string describeGuestLoader(Object* loader) {
  if (!loader) return "'bootstrap'";
  const Object* name = known::loaderNameAndId.get(loader);
  return name ? textOf(name) : classOf(loader).externalName();
}

std::string describeLoader(const ClassLoader& loader) { return describeGuestLoader(loader.guest()); }

std::string describeOriginWithParent(const Class& type) {
  std::string origin = describeOrigins(type, type);
  // The built-in loaders' parents go without saying.
  if (type.loader->isBoot() || classOf(type.loader->guest()).name.starts_with("jdk/internal/loader/ClassLoaders$"))
    return origin;
  Object* parent = known::loaderParent.get(type.loader->guest());
  return fmt::format("{}, parent loader {}", origin, describeGuestLoader(parent));
}

std::string describeOrigins(const Class& first, const Class& second) {
  if (&first == &second) return fmt::format("{} is in {}", first.externalName(), describeHome(first));
  if (&moduleOf(first) == &moduleOf(second))
    return fmt::format("{} and {} are in {}", first.externalName(), second.externalName(), describeHome(first));
  return fmt::format("{} is in {}; {} is in {}", first.externalName(), describeHome(first), second.externalName(),
                     describeHome(second));
}

} // namespace hunch::jdk
