#include "optimizer/Intrinsics.h"

#include "runtime/ClassLoader.h"

namespace hunch::optimizer {

namespace {

std::string keyOf(std::string_view className, std::string_view name, std::string_view descriptor) {
  return std::string(className).append(".").append(name).append(descriptor);
}

} // namespace

void Intrinsics::add(std::string_view className, std::string_view name, std::string_view descriptor,
                     Intrinsic intrinsic) {
  table_.emplace(keyOf(className, name, descriptor), intrinsic);
}

const Intrinsic* Intrinsics::find(const runtime::Method& method) const {
  if (!method.holder->loader->isBoot()) return nullptr;
  const auto found = table_.find(keyOf(method.holder->name, method.name, method.descriptor));
  return found == table_.end() ? nullptr : &found->second;
}

} // namespace hunch::optimizer
