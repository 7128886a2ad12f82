#pragma once

#include "lab/Toolchain.h"
#include "lab/test/Directives.h"

#include <span>

namespace hunch::lab {

/// A test that is being made ready to run.
struct Program {
  std::string path;   ///< As the user would write it.
  std::string folder; ///< Its own, for classes, records and scratch files.
  Directives directives;
  /// Why it cannot run, if it cannot.
  std::optional<Error> error;

  // Building fills these in.
  bool isBare = false;
  Words launch;          ///< What follows the options of `hunch run`.
  Words launchOnHotSpot; ///< Likewise for `java`.
  Words ownMethods;      ///< Patterns for the methods of its own classes.
};

/// Compiles or assembles each program that has no error, and works out how to start it.
void buildPrograms(std::span<Program* const> programs, const Toolchain& toolchain, unsigned jobs);

/// The file beside it that holds its output, which need not exist.
std::string expectedOutputOf(const Program& program);

} // namespace hunch::lab
