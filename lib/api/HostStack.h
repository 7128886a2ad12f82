#pragma once

#include <string_view>

// Guest code runs on its caller's stack, and must know where that ends to throw StackOverflowError in time.
namespace hunch::api {

/// Why guest code cannot run on the caller's stack, or nothing if it can.
std::string_view faultOfStack();

/// Throws that as a UsageError.
void requireUsableStack();

} // namespace hunch::api
