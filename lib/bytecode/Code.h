#pragma once

#include "bytecode/Bytes.h"

#include <string_view>
#include <vector>

namespace hunch::bytecode {

inline constexpr uint32_t kMaxCodeLength = 65535;

struct ExceptionHandler {
  uint32_t start = 0;
  uint32_t end = 0; ///< Exclusive.
  uint32_t handler = 0;
  uint16_t catchType = 0; ///< A Class constant, or 0 to catch everything.

  bool covers(uint32_t bci) const { return start <= bci && bci < end; }
};

/// An attribute of code, for what a LineNumberTable cannot say: lines past 65,535, and columns. It has a u2 count, and
/// for each entry a u2 start, a u4 line and a u4 column. It takes the place of that table, which stays for other JVMs.
inline constexpr std::string_view kSourcePositions = "hunch.SourcePositions";

struct LineNumber {
  uint32_t start = 0;
  uint32_t line = 0;
  uint32_t column = 0; ///< 0 if it is unknown.
};

struct LocalVariable {
  uint32_t start = 0;
  uint32_t end = 0; ///< Exclusive.
  uint16_t slot = 0;
  std::string_view name;
  std::string_view descriptor;
};

/// The body of a method.
struct Code {
  uint16_t maxStack = 0;
  uint16_t maxLocals = 0;
  std::vector<uint8_t> bytes;
  std::vector<ExceptionHandler> handlers; ///< In the order in which they are tried.
  std::vector<LineNumber> lines;          ///< In no particular order.
  std::vector<LocalVariable> localVariables;
  ByteSpan stackMapTable; ///< Unchecked. The verifier reads it only where inference fails.

  /// The source line of the instruction at `bci`, or -1 if it is unknown.
  int lineAt(uint32_t bci) const;
  /// The entry that says so, or null.
  const LineNumber* positionAt(uint32_t bci) const;

  /// The variable that `slot` holds at `bci`, or null if the class has no debug information for it.
  const LocalVariable* localVariableAt(uint32_t bci, uint32_t slot) const;
};

} // namespace hunch::bytecode
