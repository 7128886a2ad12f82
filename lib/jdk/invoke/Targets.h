#pragma once

#include "jdk/KnownFields.h"

// Where the calls of `invokeBasic` and `linkTo*` lead. Neither function collects; the object is not null.
namespace hunch::jdk {

/// The method that a MemberName has resolved to. `linkToStatic` and `linkToSpecial` call it as it is; `linkToVirtual`
/// and `linkToInterface` dispatch on it with Class::select.
inline Method* targetOfMemberName(const Object* member) { return known::memberMethod.get(member); }

/// The static method that `invokeBasic` calls, with the handle as its first argument. A handle's form may be replaced,
/// but only by one that does the same.
inline Method* targetOfMethodHandle(const Object* handle) {
  const Object* entry = known::formEntry.get(known::handleForm.get(handle));
  return entry ? targetOfMemberName(entry) : nullptr;
}

} // namespace hunch::jdk
