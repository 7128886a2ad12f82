#pragma once

#include "jdk/Guest.h"
#include "runtime/linking/Resolution.h"

// Dynamic call sites and constants (JVMS 5.4.3.5 and 5.4.3.6). The library runs the bootstrap methods.
namespace hunch::jdk {

/// As Platform::linkDynamicCall.
bool linkDynamicCall(Thread& thread, Method& caller, uint32_t bci, runtime::ResolvedCall& result);

/// The value of a MethodType, MethodHandle or Dynamic constant.
Value computeConstant(Thread& thread, runtime::Revision& from, uint32_t index);

} // namespace hunch::jdk
