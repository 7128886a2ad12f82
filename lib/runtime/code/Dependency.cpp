#include "runtime/code/Dependency.h"

#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/code/CompiledCode.h"
#include "support/Check.h"

#include <algorithm>

namespace hunch::runtime {

const Assumption* Dependency::assumption() const {
  if (kind_ == Kind::OneTarget) return &static_cast<const Method*>(subject_)->hasOneTarget;
  if (kind_ == Kind::Unit) return &static_cast<const ClassLoader*>(subject_)->isCurrent;
  return kind_ == Kind::Assumption ? static_cast<const Assumption*>(subject_) : nullptr;
}

const Method* Dependency::compiledMethod() const {
  return kind_ == Kind::Body ? &static_cast<const MethodBody*>(subject_)->method : nullptr;
}

bool Dependency::isDying() const {
  switch (kind_) {
  case Kind::Class:
  case Kind::Initialization: return static_cast<const Class*>(subject_)->isDying();
  case Kind::Value: return static_cast<const Field*>(subject_)->holder->isDying();
  case Kind::Body: return static_cast<const MethodBody*>(subject_)->method.holder->isDying();
  case Kind::Version: return static_cast<const MethodVersion*>(subject_)->isDying();
  case Kind::OneTarget: return static_cast<const Method*>(subject_)->holder->isDying();
  case Kind::Unit: return static_cast<const ClassLoader*>(subject_)->owner().isDying();
  case Kind::Assumption: return false; // The code also depends on the class, or has the object, that it is about.
  }
  fatal("a dependency is of no known kind");
}

std::string Dependency::describe(const CompiledCode& code) const {
  switch (kind_) {
  case Kind::Class: return "class " + static_cast<const Class*>(subject_)->externalName();
  case Kind::Initialization: return "initialized " + static_cast<const Class*>(subject_)->externalName();
  case Kind::Value: return "value " + static_cast<const Field*>(subject_)->qualifiedName();
  case Kind::Body: return "body " + static_cast<const MethodBody*>(subject_)->method.qualifiedName();
  case Kind::Version: return "version " + static_cast<const MethodVersion*>(subject_)->qualifiedName();
  case Kind::OneTarget: return "one target " + static_cast<const Method*>(subject_)->qualifiedName();
  case Kind::Unit: return "a current unit";
  case Kind::Assumption:
    return "assumption " + std::ranges::find(code.speculations, assumption(), &Speculation::assumption)->name();
  }
  fatal("a dependency is of no known kind");
}

} // namespace hunch::runtime
