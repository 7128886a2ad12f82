#pragma once

#include "runtime/classes/Method.h"

namespace hunch::bare {

struct HostFunction {
  std::string_view holder;
  std::string_view name; ///< One function serves all native overloads.
  runtime::NativeFunction function;
};

/// The result of a method that returns nothing or has thrown.
inline constexpr runtime::Value kNothing = nullptr;

std::span<const HostFunction> stringFunctions();
std::span<const HostFunction> numberFunctions();
std::span<const HostFunction> loaderFunctions();

/// The body of a native method of the Library, or null for any other method.
runtime::NativeFunction findHostFunction(const runtime::Method& method);

} // namespace hunch::bare
