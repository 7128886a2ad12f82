#pragma once

#include "runtime/Method.h"

namespace hunch::bare {

/// The body of a native method of Library.hasm, or null for any other method.
runtime::NativeFunction findHostFunction(const runtime::Method& method);

} // namespace hunch::bare
