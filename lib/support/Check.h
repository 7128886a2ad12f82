#pragma once

#include <string_view>

namespace hunch {

/// Reports a broken invariant and aborts. Bad input is an Error instead.
[[noreturn]] void fatal(std::string_view message);

[[noreturn, gnu::cold]] void checkFailed(const char* file, int line, const char* condition, std::string_view why);

} // namespace hunch

/// Aborts unless `condition` holds, in every build. `why` is evaluated only on failure.
#define HUNCH_CHECK(condition, why)                                                                                    \
  (__builtin_expect(static_cast<bool>(condition), true) ? void()                                                       \
                                                        : ::hunch::checkFailed(__FILE__, __LINE__, #condition, why))
