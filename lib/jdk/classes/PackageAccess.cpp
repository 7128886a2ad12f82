#include "jdk/classes/PackageAccess.h"

#include "jdk/Jvm.h"
#include "runtime/Executor.h"
#include "runtime/classes/MetadataOwner.h"

#include <fmt/core.h>

namespace hunch::jdk {
namespace {

/// A security manager's own code resolves classes too, which must not ask it again.
thread_local bool isAsking = false;

bool askManager(Thread& thread, const ClassLoader& loader, const Handle& domain, const Class& target) {
  const Class* loaderClass = bootClass(thread, "java/lang/ClassLoader");
  if (!loaderClass) return false;
  Method* check = loaderClass->findMethod("checkPackageAccess", "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V");
  isAsking = true;
  runtime::call(thread, *check, {loader.guest(), target.mirror(), domain.get()});
  isAsking = false;
  return !thread.hasException();
}

} // namespace

bool PackageAccess::check(Thread& thread, const ClassLoader& loader, Object* domain, const Class& target) {
  const Class& element = target.elementType();
  if (loader.isBoot() || !domain || !element.file || isAsking) return true;
  std::unique_lock lock(mutex_);
  if (!known::domainUses.get(domain))
    known::domainUses.set(domain, &uses_.emplace_back(thread.engine().weakRoots().add(domain)));
  std::set<const Class*>& allowed = static_cast<Uses*>(known::domainUses.get(domain))->classes[&loader];
  if (known::securityManager.get() && !allowed.contains(&element)) {
    lock.unlock();
    if (!askManager(thread, loader, Handle(thread, domain), element)) return false;
    lock.lock();
  }
  allowed.insert(&element);
  return true;
}

void PackageAccess::forgetDyingClasses(runtime::Engine& engine) {
  uses_.remove_if([&](Uses& uses) {
    std::erase_if(uses.classes, [](const auto& entry) { return entry.first->owner().isDying(); });
    if (*uses.domain) return false;
    engine.weakRoots().remove(uses.domain);
    return true;
  });
}

bool checkPackageIsOpen(Thread& thread, const ClassLoader& loader, std::string_view className) {
  if (!className.starts_with("java/") || loader.isBoot() ||
      extendsBootClass(classOf(loader.guest()), "jdk/internal/loader/ClassLoaders$PlatformClassLoader"))
    return true;
  throwNew(thread, "java/lang/SecurityException",
           fmt::format("Class loader (instance of): {} tried to load prohibited package name: {}",
                       describeLoader(loader), bytecode::externalName(bytecode::packageOf(className))));
  return false;
}

} // namespace hunch::jdk
