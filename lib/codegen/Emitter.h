#pragma once

#include "codegen/Memory.h"
#include "codegen/Target.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <variant>

namespace hunch::codegen {

/// A value that a sequence may assign many times. To the baseline's assembler it is a register.
struct Variable {
  enum class Kind : uint8_t { Int, Word, Reference, Compressed };

  uint8_t id;
  Kind kind;

  /// The same variable, for a new value of another kind.
  Variable as(Kind other) const { return {id, other}; }
};

/// The base of an address within the current Thread.
struct InThread {};

/// base + index * scale + offset
struct Address {
  std::variant<InThread, Variable, Symbol> base;
  int32_t offset = 0;
  /// An Int is not negative, and its register has no stray upper bits.
  std::optional<Variable> index;
  uint8_t scale = 1;
};

struct Memory {
  Address address;
  Storage storage;
  Region region;
  Ordering ordering = Ordering::Plain;

  Memory as(Storage other) const { return {address, other, region, ordering}; }
};

/// A number takes the type of what it is used with; 0 stands for null too. A Memory is loaded where it is used.
using Operand = std::variant<Variable, int32_t, Symbol, Memory>;

enum class Label : uint32_t {};

/// Above and Below are unsigned.
enum class Comparison : uint8_t { Equal, NotEqual, Above, Below, Less };

/// How often a condition holds.
enum class Odds : uint8_t { Rare, Unusual, Even };

struct Test {
  Operand left; ///< A Variable or a Memory.
  Comparison comparison;
  Operand right; ///< Not a Memory if the left one is.
  Odds odds;
};

enum class Operation : uint8_t { Add, And, Or, ShiftLeft, ShiftRight };

/// The few instructions that Sequences.h is written in. The baseline compiler implements them with machine code, and
/// the optimizer with nodes of its IR.
///
/// Nothing here reaches a safepoint. Jumps only go forward.
class Emitter {
public:
  const Target& target;

  /// A sequence may ask for three. The first must be the one that `exchange` expects, if it is used.
  virtual Variable temporary(Variable::Kind kind) = 0;

  /// An Int that moves into a Word is extended with zeros.
  virtual void move(Variable to, const Operand& from) = 0;
  virtual void store(const Memory& to, const Operand& from) = 0;
  /// `to = to OP operand`
  virtual void compute(Operation operation, Variable to, const Operand& operand) = 0;
  /// Computes the address without loading from it. One within an object is only good until the next safepoint.
  virtual void locate(Variable to, const Address& address) = 0;
  /// Compare-and-swap. Afterwards `expected` holds what was found. If that differed, it goes on at `failed`.
  virtual void exchange(const Memory& memory, Variable expected, Variable desired, std::optional<Label> failed) = 0;
  /// Other threads see the stores so far before any later one. They have initialized `object`.
  virtual void publish(Variable object) = 0;

  virtual void compress(Variable to, Variable reference, const Compression& compression) = 0;
  /// Both may be the same variable. It may overwrite the third temporary.
  virtual void expand(Variable to, Variable compressed, const Compression& compression) = 0;

  virtual Label newLabel() = 0;
  virtual void bind(Label label) = 0;
  virtual void jump(Label label) = 0;
  virtual void jumpIf(const Test& test, Label label) = 0;
  /// Runs what `emit` makes only if the test holds. That code stands apart from the common path.
  virtual void when(const Test& test, llvm::function_ref<void()> emit) = 0;

  /// Calls a Pure slow path. It overwrites every temporary.
  virtual void callLeaf(Variable result, const SlowPath& leaf, const Operand& first, const Operand& second) = 0;

protected:
  explicit Emitter(const Target& target) : target(target) {}
  ~Emitter() = default;
};

} // namespace hunch::codegen
