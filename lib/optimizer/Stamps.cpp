#include "optimizer/Stamps.h"

namespace hunch::optimizer {

using ir::Stamp;

Stamp stampOfDeclared(runtime::Class* type) {
  // The verifier lets any object pass for an interface.
  return type && !type->elementType().isInterface() ? Stamp{type, type->isLeaf()} : Stamp{};
}

Stamp meet(Stamp a, Stamp b) {
  Stamp common{nullptr, a.isExact && b.isExact && a.type == b.type, a.isNonNull && b.isNonNull};
  if (a.type && b.type) {
    common.type = a.type;
    while (common.type && !b.type->isSubtypeOf(*common.type)) common.type = common.type->super;
  }
  return common;
}

} // namespace hunch::optimizer
