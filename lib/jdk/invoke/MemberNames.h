#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk {

/// Makes a java.lang.invoke.MemberName stand for a method, called as reflection would call it. Never collects.
void initializeMemberName(Object* member, Method& method);

} // namespace hunch::jdk
