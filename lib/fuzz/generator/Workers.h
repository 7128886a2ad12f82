#pragma once

#include "fuzz/generator/Outline.h"

namespace hunch::fuzz {

/// In a quarter of the programs, `run` is called inside coroutines that take turns, and statements anywhere below it
/// yield. So whatever `main` changes, it changes under suspended frames. Such a program takes no locks, since it could
/// not yield under one.
class Workers {
public:
  explicit Workers(uint64_t seed) : dice_(seed ^ kSalt), isActive_(dice_.oneIn(4)) {}

  bool areUsed() const { return isActive_; }

  /// The instruction with which `main` has an iteration done.
  std::string_view callOfRun() const { return isActive_ ? "invokestatic Worker.step(I)V" : "invokestatic run(I)V"; }

  /// The statement that yields.
  static constexpr std::string_view kPause = "invokestatic Worker.pause()V";

  std::string writeClasses();

private:
  /// Keeps its choices apart from those of the rest of the program.
  static constexpr uint64_t kSalt = 0x636f726f;

  Dice dice_;
  bool isActive_;
};

} // namespace hunch::fuzz
