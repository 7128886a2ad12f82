#pragma once

#include <span>
#include <string>
#include <vector>

// The words after `hunch run`, which follow the rules of `java`.
namespace hunch::lab {

/// The index of the first word that is neither an option nor an option's value.
size_t findProgram(const std::vector<std::string>& words);

/// How many of the words are options, which more options may follow.
size_t countOptions(const std::vector<std::string>& words);

/// The class path that the options give; empty if they give none.
std::string classPathOf(std::span<const std::string> options);

/// The files that a run certainly reads: its program, its argument files, and the entries of its class path.
std::vector<std::string> inputsOfRun(const std::vector<std::string>& words);

} // namespace hunch::lab
