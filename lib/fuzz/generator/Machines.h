#pragma once

#include "fuzz/generator/Outline.h"

namespace hunch::fuzz {

/// What a quarter of the programs do to have a dispatch loop folded. They have the interpreter of a stack machine, in
/// one of many shapes, and `main` runs random functions on it. Those jump anywhere, throw, call one another, let their
/// frame escape, and rewrite their own code.
class Machines {
public:
  explicit Machines(uint64_t seed) : dice_(seed ^ 0x3AC41E5), isActive_(dice_.oneIn(4)) {}

  /// A statement for the loop of `main`, whose counter is local 1, or nothing.
  std::string writeCall() const;
  /// The class `Machine`, or nothing.
  std::string writeClass();

private:
  std::string writeInterpreter();
  /// Makes a function that may call the one in local 0, and leaves it there.
  std::string writeFunction(bool hasCallee);

  Dice dice_;
  bool isActive_;
};

} // namespace hunch::fuzz
