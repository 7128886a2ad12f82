#include "runtime/classes/Hierarchy.h"

#include "runtime/classes/Class.h"

#include <vector>

namespace hunch::runtime {

void addToHierarchy(Thread& thread, const Class& type, std::span<Method* const> overridden) {
  std::vector<Assumption*> broken;
  for (Method* method : overridden)
    if (!method->flags.isAbstract() && method->hasOneTarget.holds()) broken.push_back(&method->hasOneTarget);

  const auto noteSelections = [&](const Class& supertype) {
    for (Method& method : supertype.methods) {
      if (method.tableIndex < 0 || !method.hasOneTarget.holds()) continue;
      if (!supertype.isInterface() && !method.flags.isAbstract()) continue;
      Method* selected = type.select(method);
      Method* first = nullptr;
      if (!method.onlyTarget.compare_exchange_strong(first, selected) && first != selected)
        broken.push_back(&method.hasOneTarget);
    }
  };
  if (!type.isInterface() && !type.flags.isAbstract()) {
    for (const Class* ancestor = &type; ancestor; ancestor = ancestor->super) noteSelections(*ancestor);
    for (const Class* interface : type.allInterfaces) noteSelections(*interface);
  }
  breakAssumptions(thread, broken, &type);
}

void forgetDyingTargets(const Class& type) {
  for (Method& method : type.methods)
    if (const Method* target = method.onlyTarget; target && target->holder->isDying()) method.onlyTarget = nullptr;
}

} // namespace hunch::runtime
