#include "runtime/code/Dependency.h"

#include "runtime/classes/Class.h"
#include "runtime/code/CompiledCode.h"
#include "support/Check.h"

#include <algorithm>

namespace hunch::runtime {

const Assumption* Dependency::assumption() const {
  if (kind_ == Kind::OneTarget) return &static_cast<const Method*>(subject_)->hasOneTarget;
  return kind_ == Kind::Assumption ? static_cast<const Assumption*>(subject_) : nullptr;
}

std::string Dependency::describe(const CompiledCode& code) const {
  switch (kind_) {
  case Kind::Class: return "class " + static_cast<const Class*>(subject_)->externalName();
  case Kind::Initialization: return "initialized " + static_cast<const Class*>(subject_)->externalName();
  case Kind::Value: return "value " + static_cast<const Field*>(subject_)->qualifiedName();
  case Kind::Body: return "body " + static_cast<const MethodBody*>(subject_)->method.qualifiedName();
  case Kind::OneTarget: return "one target " + static_cast<const Method*>(subject_)->qualifiedName();
  case Kind::Assumption:
    return "assumption " + std::ranges::find(code.speculations, assumption(), &Speculation::assumption)->name();
  }
  fatal("a dependency is of no known kind");
}

} // namespace hunch::runtime
