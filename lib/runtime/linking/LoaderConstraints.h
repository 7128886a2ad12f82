#pragma once

#include "runtime/classes/Class.h"

// Loader constraints (JVMS 5.3.4): two classes that share a member must agree on the classes in its descriptor. Each
// function imposes that, and returns false with a LinkageError pending if they already disagree.
namespace hunch::runtime {

bool constrainFieldUse(Thread& thread, const Class& from, const Field& field);
bool constrainMethodUse(Thread& thread, const Class& from, const Class& named, const Method& method);
/// For each method that `type` overrides, and each that it selects for an interface.
bool constrainOverrides(Thread& thread, const Class& type);

} // namespace hunch::runtime
