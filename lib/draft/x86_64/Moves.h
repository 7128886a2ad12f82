#pragma once

#include "draft/x86_64/Register.h"

namespace hunch::draft {

/// Where 64 bits are: in a register, in the frame, or in the code itself.
struct Home {
  enum class Kind : uint8_t { Register, Slot, Literal };

  static Home of(Register reg) { return {Kind::Register, indexOf(reg)}; }
  static Home inSlot(int32_t offset) { return {Kind::Slot, offset}; }
  static Home ofBits(uint64_t bits) { return {Kind::Literal, static_cast<int64_t>(bits)}; }

  Kind kind;
  int64_t number;

  Register reg() const { return kind == Kind::Register ? static_cast<Register>(number) : Register::None; }
  friend bool operator==(const Home&, const Home&) = default;
};

struct Move {
  Home to;
  Home from;
};
using Moves = llvm::SmallVector<Move, 16>;

/// Leaves the flags alone. It may overwrite kScratch.
void emitMove(Assembler& masm, Home to, Home from);

/// As if all the sources were read first. No two have one target. It may overwrite both scratch registers.
void emitAtOnce(Assembler& masm, Moves moves);

} // namespace hunch::draft
