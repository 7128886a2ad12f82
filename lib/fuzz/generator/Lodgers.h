#pragma once

#include "fuzz/generator/Outline.h"

namespace hunch::fuzz {

/// What a quarter of the programs do to have classes unloaded. Now and then `main` defines a subclass of `Node` in a
/// new loader, and puts an instance in the pool in place of the last one. The profiles and the code have met that one's
/// class by then.
class Lodgers {
public:
  explicit Lodgers(uint64_t seed) : dice_(seed ^ 0x10D6E5), isActive_(dice_.oneIn(4)) {}

  /// A statement for the loop of `main`, whose counter is local 1, or nothing.
  std::string writeTurnover(int poolSize);
  /// The class of the loaders, which has the subclass's bytes in a string, or nothing.
  std::string writeLoader(const Outline& outline);

private:
  std::string writeLodger(const Outline& outline);

  Dice dice_;
  bool isActive_;
};

} // namespace hunch::fuzz
