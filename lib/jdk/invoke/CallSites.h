#pragma once

#include "runtime/classes/Field.h"

// The target of a CallSite is a constant to the optimizer, until the site has been relinked too often.

namespace hunch::jdk {

/// Intrinsics::watchField. Ask before reading the field.
const runtime::Assumption* watchCallSite(runtime::Thread& thread, const runtime::Field& field, runtime::Object* holder);

void setCallSiteTarget(runtime::Thread& thread, runtime::Object& site, runtime::Object* target);

} // namespace hunch::jdk
