#include "runtime/classes/ClassRegistry.h"

#include "runtime/Engine.h"

#include <algorithm>

namespace hunch::runtime {

ClassLoader& createClassLoader(Engine& engine, Object* guest) {
  return engine.classes().addLoader(engine, guest, false);
}

ClassLoader& ClassRegistry::addLoader(Engine& engine, Object* guest, bool isBoot) {
  auto loader = std::make_unique<ClassLoader>(engine, addOwner(), engine.strongRoots().add(guest), isBoot);
  const std::lock_guard lock(mutex_);
  return *loaders_.emplace_back(std::move(loader));
}

MetadataOwner& ClassRegistry::addOwner() {
  const std::lock_guard lock(mutex_);
  return *owners_.emplace_back(std::make_unique<MetadataOwner>(pool_));
}

std::vector<Class*> allLoadedClasses(Engine& engine) { return engine.classes().all(); }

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
  if (const auto found = constraints_.find(type.name); found != constraints_.end()) {
    if (Constraint* constraint = constraintOn(found->second, loader)) {
      if (constraint->type && constraint->type != &type) return {.demanded = constraint->type};
      constraint->type = &type;
    }
  }
  loader.classes_.emplace(type.name, &type);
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

ClassRegistry::Constraint* ClassRegistry::constraintOn(std::vector<Constraint>& constraints,
                                                       const ClassLoader& loader) {
  for (Constraint& constraint : constraints)
    if (std::ranges::find(constraint.loaders, &loader) != constraint.loaders.end()) return &constraint;
  return nullptr;
}

bool ClassRegistry::constrain(std::string_view name, const ClassLoader& first, const ClassLoader& second) {
  const std::lock_guard lock(mutex_);
  Class* const known = findLocked(first, name);
  if (known && known == findLocked(second, name)) return true;

  std::vector<Constraint>& constraints = constraints_[name];
  for (const ClassLoader* loader : {&first, &second})
    if (!constraintOn(constraints, *loader)) constraints.push_back({{loader}, findLocked(*loader, name)});
  Constraint& kept = *constraintOn(constraints, first);
  Constraint& merged = *constraintOn(constraints, second);
  if (&kept == &merged) return true;
  if (kept.type && merged.type && kept.type != merged.type) return false;
  if (!kept.type) kept.type = merged.type;
  kept.loaders.insert(kept.loaders.end(), merged.loaders.begin(), merged.loaders.end());
  constraints.erase(constraints.begin() + (&merged - constraints.data()));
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

void ClassRegistry::visitRoots(heap::RootVisitor& visitor) {
  const std::lock_guard lock(mutex_);
  for (const std::unique_ptr<MetadataOwner>& owner : owners_) owner->visitRoots(visitor);
}

} // namespace hunch::runtime
