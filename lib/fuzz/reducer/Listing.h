#pragma once

#include "bytecode/Assembler.h"
#include "bytecode/SlotKind.h"

#include <optional>
#include <span>

namespace hunch::fuzz {

/// One directive, label or instruction, with no comment and no indentation.
struct Line {
  std::string text;
  /// The values on the operand stack before a reachable instruction, once analyze() has run.
  std::optional<std::vector<bytecode::SlotKind>> stack;

  bool isLabel() const { return text.ends_with(':'); }
  bool isInstruction() const { return !text.starts_with('.') && !isLabel(); }
  bool startsClass() const { return text.starts_with(".class ") || text.starts_with(".interface "); }
  std::vector<std::string_view> words() const;
};

/// A program in the one regular form that the reducer edits.
struct Listing {
  std::vector<Line> lines;

  /// Leaves out what cannot change a result in Hunch, or would go stale: limits, frames and debug information.
  static Expected<Listing> of(const bytecode::Assembly& program);

  std::string text() const;
  size_t countInstructions() const;
  /// Falls with every edit that makes the program simpler.
  size_t weight() const;

  /// Drops unreachable code, unused labels and idle jumps, and finds the stacks. Returns false, with no class loaded,
  /// if the program does not assemble or its code misuses the stack or the locals.
  bool analyze();
};

} // namespace hunch::fuzz
