#pragma once

#include "fuzz/generator/Outline.h"

namespace hunch::fuzz {

/// What a third of the programs do to the stack and the heap while their other methods are compiled: deep recursion
/// that allocates on its way back, recursion with no end, errors by the hundred, and filling the heap. What they add to
/// the hash does not depend on the size of either.
class Hardships {
public:
  explicit Hardships(uint64_t seed);

  /// A statement for `main`, or nothing.
  std::string writeCall();
  /// The methods of `Main` that the calls written so far need.
  const std::string& methods() const { return methods_; }
  const std::vector<std::string>& options() const { return options_; }

private:
  // Each takes the name of the method to write, and returns the instructions that use it.
  std::string deepRecursion(const std::string& name);
  std::string endlessRecursion(const std::string& name);
  std::string repeatedErrors(const std::string& name);
  std::string fullHeap(const std::string& name);

  Dice dice_;
  bool isActive_;
  int calls_ = 0;
  std::string methods_;
  std::vector<std::string> options_;
};

} // namespace hunch::fuzz
