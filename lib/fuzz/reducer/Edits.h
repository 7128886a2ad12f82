#pragma once

#include "fuzz/reducer/Listing.h"

namespace hunch::fuzz {

/// Gives the simpler programs that one kind of edit makes at one line, the boldest first. They may be invalid.
using Edit = std::vector<Listing> (*)(const Listing& program, size_t line);

/// From those that remove much for each run of the program to those that remove little.
std::span<const Edit> allEdits();

} // namespace hunch::fuzz
