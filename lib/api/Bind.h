#pragma once

#include "api/Entry.h"

namespace hunch::api {

/// Makes `function` the body of the native method of `holder` that has this name and matching types.
MethodRef bind(const Entry& entry, const Type& holder, std::string_view name, HostFunction function);

} // namespace hunch::api
