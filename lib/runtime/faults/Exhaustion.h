#pragma once

#include <string_view>

namespace hunch {
struct Flags;
}

namespace hunch::runtime {

inline constexpr int kExhaustedStatus = 3;

/// Obeys -XX:OnOutOfMemoryError and -XX:+CrashOnOutOfMemoryError, for the first OutOfMemoryError of the process.
/// Returns whether -XX:+ExitOnOutOfMemoryError makes this one its end. If so it has printed why, and the platform exits
/// with kExhaustedStatus.
bool announceExhaustion(const Flags& flags, std::string_view message);

} // namespace hunch::runtime
