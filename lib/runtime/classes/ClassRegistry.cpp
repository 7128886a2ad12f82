#include "runtime/classes/ClassRegistry.h"

#include "runtime/Engine.h"
#include "runtime/classes/Metaspace.h"

#include <algorithm>
#include <functional>

namespace hunch::runtime {

/// Shared by the loaders that must agree on one name. When two such sets are joined, one leads to the other.
struct LoaderConstraint {
  Class* type = nullptr; ///< What one of them has loaded, if any has.
  std::shared_ptr<LoaderConstraint> joinedTo;
};

namespace {

std::shared_ptr<LoaderConstraint>& followJoins(std::shared_ptr<LoaderConstraint>& constraint) {
  while (constraint->joinedTo) constraint = constraint->joinedTo;
  return constraint;
}

} // namespace

ClassLoader& createClassLoader(Engine& engine, Object* guest, Lifetime lifetime) {
  MetadataOwner& owner = engine.metaspace().addOwner(lifetime);
  *owner.loaderRoot() = guest;
  return engine.classes().addLoader(
      std::make_unique<ClassLoader>(engine, owner, owner.loaderRoot(), lifetime == Lifetime::Boot));
}

LoadedClasses::LoadedClasses(Engine& engine) : engine_(engine) {
  engine.metaspace().suspendUnloading();
  classes_ = engine.classes().all();
}

LoadedClasses::~LoadedClasses() { engine_.metaspace().resumeUnloading(); }

ClassLoader& ClassRegistry::addLoader(std::unique_ptr<ClassLoader> loader) {
  const std::lock_guard lock(mutex_);
  return *loaders_.emplace_back(std::move(loader));
}

Class* ClassRegistry::findLocked(const ClassLoader& loader, std::string_view name) {
  const auto found = loader.classes_.find(name);
  return found == loader.classes_.end() ? nullptr : found->second;
}

Class* ClassRegistry::find(const ClassLoader& loader, std::string_view name) const {
  const std::lock_guard lock(mutex_);
  return findLocked(loader, name);
}

ClassRegistry::Outcome ClassRegistry::record(ClassLoader& loader, Class& type) {
  const std::lock_guard lock(mutex_);
  if (Class* known = findLocked(loader, type.name)) return {.recorded = known};
  if (const auto found = loader.constraints_.find(type.name); found != loader.constraints_.end()) {
    LoaderConstraint& constraint = *followJoins(found->second);
    if (constraint.type && constraint.type != &type) return {.demanded = constraint.type};
    constraint.type = &type;
  }
  loader.classes_.emplace(type.name, &type);
  loader.owner().require(*type.owner);
  if (type.loader == &loader) classes_.push_back(&type);
  return {.recorded = &type};
}

void ClassRegistry::addUnnamed(Class& type) {
  const std::lock_guard lock(mutex_);
  classes_.push_back(&type);
}

Class& ClassRegistry::addArray(Class& array) {
  Class* earlier = nullptr;
  if (!array.component->arrayClass.compare_exchange_strong(earlier, &array)) return *earlier;
  addUnnamed(array);
  return array;
}

std::vector<Class*> ClassRegistry::all() const {
  const std::lock_guard lock(mutex_);
  return classes_;
}

std::shared_ptr<LoaderConstraint>& ClassRegistry::constraintOn(ClassLoader& loader, std::string_view name) {
  if (const auto found = loader.constraints_.find(name); found != loader.constraints_.end())
    return followJoins(found->second);
  return loader.constraints_[std::string(name)] = std::make_shared<LoaderConstraint>(findLocked(loader, name));
}

bool ClassRegistry::constrain(std::string_view name, ClassLoader& first, ClassLoader& second) {
  const std::lock_guard lock(mutex_);
  Class* const known = findLocked(first, name);
  if (known && known == findLocked(second, name)) return true;

  auto* larger = &constraintOn(first, name);
  auto* smaller = &constraintOn(second, name);
  if (*larger == *smaller) return true;
  if (larger->use_count() < smaller->use_count()) std::swap(larger, smaller);
  LoaderConstraint& kept = **larger;
  LoaderConstraint& joined = **smaller;
  if (kept.type && joined.type && kept.type != joined.type) return false;
  if (!kept.type) kept.type = joined.type;
  joined.joinedTo = *larger;
  *smaller = *larger;
  return true;
}

void ClassRegistry::addExposedStatic(const Field& field) {
  const std::lock_guard lock(mutex_);
  exposedStatics_[field.offset] = &field;
}

const Field* ClassRegistry::findExposedStatic(intptr_t address) const {
  const std::lock_guard lock(mutex_);
  const auto found = exposedStatics_.find(address);
  return found == exposedStatics_.end() ? nullptr : found->second;
}

void ClassRegistry::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  std::erase_if(classes_, std::mem_fn(&Class::isDying));
  std::erase_if(exposedStatics_, [](const auto& entry) { return entry.second->holder->isDying(); });
  std::erase_if(loaders_, [](const auto& loader) { return loader->owner().isDying(); });
  for (const auto& loader : loaders_)
    for (auto& [name, constraint] : loader->constraints_)
      if (Class*& type = followJoins(constraint)->type; type && type->isDying()) type = nullptr;
}

} // namespace hunch::runtime
