#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk {

/// The library has AccessController.executePrivileged in bytecode, and expects the VM to read its locals. This makes it
/// a forwarder instead, which has an interpreter frame whatever calls it.
void forwardPrivilegedCalls(Class& controller);

} // namespace hunch::jdk
