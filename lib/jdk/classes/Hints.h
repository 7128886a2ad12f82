#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk {

/// Tells the collector and the compiler what is special about a new class and its members.
void applyHints(Class& type, bool honorsVmAnnotations);

/// Whether not even reflection may write the field.
bool isTrustedFinal(const Field& field);

} // namespace hunch::jdk
