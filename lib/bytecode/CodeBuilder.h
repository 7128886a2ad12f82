#pragma once

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"

#include <optional>

namespace hunch::bytecode {

/// A place in the code of one CodeBuilder.
enum class Label : uint32_t {};

struct SwitchCase {
  int32_t key = 0;
  Label target{};
};

/// Lays out the body of a method. Constants are given by index; ClassBuilder has the pool and computes maxStack.
class CodeBuilder {
public:
  Label newLabel();
  /// Puts `label` before the next instruction. Each label that is used must be bound once.
  void bind(Label label);
  Label here();

  /// Appends an instruction that has no target, in the shortest encoding of its normalized form (see Instruction).
  /// The exception is `ldc` of a long or a double, which must be given as Ldc2W.
  void emit(Opcode opcode, int32_t operand = 0, int32_t operand2 = 0);

  /// Appends exactly this opcode, with a `wide` prefix if that is asked for or needed.
  void emitVerbatim(Opcode opcode, int32_t operand = 0, int32_t operand2 = 0, bool wide = false);

  /// Appends an `if`, a `goto` or a `jsr`. One that is too far for 16 bits is widened.
  void branch(Opcode opcode, Label target);

  /// `cases` must have distinct keys, and for Tableswitch consecutive ones, in any order.
  void emitSwitch(Opcode opcode, std::vector<SwitchCase> cases, Label defaultTarget);

  /// Handlers are tried in the order in which they are added. One that covers no code is dropped.
  void addHandler(Label start, Label end, Label handler, uint16_t catchType);
  /// Gives the source line of the instructions that follow. Of several calls before one instruction, the last counts.
  void setLine(uint32_t line, uint32_t column = 0);
  /// The two views must outlive the finished Code.
  void addLocalVariable(Label start, Label end, uint16_t slot, std::string_view name, std::string_view descriptor);

  /// Returns the code, with maxLocals covering every local that it mentions, or the limit that it passes.
  Expected<Code> finish();
  /// The same with no limit on its length, for code that is to be split.
  Expected<Code> finishAnyLength();

  /// Valid after finish().
  uint32_t bciOf(Label label) const;

private:
  /// Jumps are kept out of `bytes_` until their lengths are known.
  struct Jump {
    Opcode opcode;
    size_t offset; ///< Into bytes_.
    Label target;  ///< A switch's default.
    std::vector<SwitchCase> cases;
    bool widened = false;
    size_t bci = 0;
    size_t length = 0;
  };
  struct Position {
    size_t offset;
    size_t jumpsBefore;
    bool operator==(const Position&) const = default;
  };
  struct Handler {
    Label start, end, handler;
    uint16_t catchType;
  };
  struct Variable {
    Label start, end;
    LocalVariable info;
  };

  void useLocals(uint32_t count) { maxLocals_ = std::max(maxLocals_, count); }
  size_t layOut();
  bool widenFarJumps();
  void encode(const Jump& jump, std::vector<uint8_t>& out) const;
  Expected<void> finishTables(Code& code) const;

  std::vector<uint8_t> bytes_;
  std::vector<Jump> jumps_;
  std::vector<std::optional<Position>> labels_;
  std::vector<Handler> handlers_;
  std::vector<std::pair<Label, LineNumber>> lines_;
  std::vector<Variable> variables_;
  uint32_t maxLocals_ = 0;
};

} // namespace hunch::bytecode
