#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hunch::fuzz {

/// The `.hasm` text of a program that verifies, ends, and prints the same on any correct JVM. The seed decides all of
/// it. It names no platform, and runs on both.
///
/// Its `main` calls a few random methods some thousands of times, and prints a hash of all that they compute. They
/// behave one way until they are hot, and then change at a few chosen iterations.
std::string generateProgram(uint64_t seed);

/// Options that make memory tight for that program, if it is one that strains it. It prints the same without them.
std::vector<std::string> memoryOptionsFor(uint64_t seed);

} // namespace hunch::fuzz
