#pragma once

#include "jdk/Guest.h"

#include <optional>

namespace hunch::jdk {

/// A fresh wrapper for a primitive. A reference is returned as it is, and void gives null.
Object* box(Thread& thread, Value value, BasicType type);

/// A widening primitive conversion (JLS 5.1.2), or none at all. Nothing if there is no such conversion.
std::optional<Value> widen(Value value, BasicType from, BasicType to);

/// Unwraps and widens. Nothing if the object is null or cannot give that type.
std::optional<Value> unbox(const Object* object, BasicType type);

} // namespace hunch::jdk
