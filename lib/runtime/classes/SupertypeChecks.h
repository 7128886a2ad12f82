#pragma once

#include "runtime/classes/Class.h"

namespace hunch::runtime {

/// Checks that a class from startClass may extend its superclass and implement its interfaces (JVMS 5.3.5), and
/// overrides no final method. Returns false with an exception pending.
bool checkSupertypes(Thread& thread, const Class& type);

} // namespace hunch::runtime
