#include "jdk/natives/Natives.h"

#include "jdk/versions/Library.h"

#include <ranges>

namespace hunch::jdk {

Natives::Natives() {
  addAccessControlNatives(*this);
  addArrayNatives(*this);
  addAttachNatives(*this);
  addBigIntegerNatives(*this);
  addClassNatives(*this);
  addCounterNatives(*this);
  addLoaderNatives(*this);
  addManagementNatives(*this);
  addMemberNameNatives(*this);
  addMemoryBeanNatives(*this);
  addReflectionNatives(*this);
  addScopeNatives(*this);
  addSignalNatives(*this);
  addStackNatives(*this);
  addSystemNatives(*this);
  addThreadBeanNatives(*this);
  addThreadNatives(*this);
  addTranscendentalNatives(*this);
  addUnsafeNatives(*this);
  addVectorNatives(*this);
  library().addNatives(*this);
}

Natives::Builder& Natives::Builder::add(std::string_view name, runtime::NativeFunction function, size_t arity) {
  entries_.push_back({std::string(name), function, arity});
  return *this;
}

Natives::Builder& Natives::Builder::take(const Builder& other, std::string_view name, std::string_view newName) {
  const auto found = std::ranges::find(other.entries_, name, &Entry::name);
  HUNCH_CHECK(found != other.entries_.end(), "there is no such native");
  return add(newName, found->function, found->arity);
}

Natives::Builder& Natives::Builder::ignore(std::string_view name) {
  return add(name, [](Thread&) {});
}

Natives::Builder& Natives::Builder::refuse(std::string_view name) {
  const auto refusal = [](Thread& thread, Method& method, runtime::Arguments) -> Value {
    throwNew(thread, kUnsupportedOperation, "Hunch does not support " + method.qualifiedName());
    return nullptr;
  };
  return add(name, refusal, 0);
}

runtime::NativeFunction Natives::find(const Method& method, std::string_view name) const {
  const auto found = classes_.find(method.holder->name);
  if (found == classes_.end() || !method.holder->loader->isBoot()) return nullptr;
  for (const Entry& entry : std::views::reverse(found->second))
    if (entry.name == name && entry.arity <= method.argumentCount) return entry.function;
  return nullptr;
}

} // namespace hunch::jdk
