#pragma once

#include "fuzz/generator/Outline.h"

#include <fmt/core.h>

#include <optional>
#include <span>

namespace hunch::fuzz {

/// Writes the body of one random method. An expression pushes one value and a statement leaves the stack as it was, but
/// statements also occur inside expressions, so that branches, loops and calls have operands waiting beneath them.
class MethodWriter {
public:
  /// `size` is roughly the number of instructions to write, and `budget` the number that one call may execute.
  MethodWriter(Outline& outline, const Callee& method, int size, double budget);

  std::string write();
  double cost() const { return cost_; }

private:
  struct Local {
    Type type;
    int slot;
    bool isReadOnly = false;
    /// Of a loop's counter: the slot of an array that it is a valid index of.
    std::optional<int> indexes;
  };

  /// What holds at the place that is being written.
  struct Context {
    std::vector<Local> locals;
    int freeSlot = 0;
    std::vector<std::string> exits; ///< Labels that may be jumped to, with the same stack and locks.
    double frequency = 1;
    int depth = 0;
    bool hasOperands = false;
    bool holdsLock = false;
    /// HotSpot's verifier allows no backward branch while there is one.
    bool hasUninitialized = false;
  };

  /// Restores the context when it ends, which frees the slots of its locals for other types.
  class Scope {
  public:
    explicit Scope(MethodWriter& writer) : writer_(writer), saved_(writer.here_) { ++writer.here_.depth; }
    ~Scope() { writer_.here_ = std::move(saved_); }

  private:
    MethodWriter& writer_;
    Context saved_;
  };

  /// One way to write a value or a statement. It returns false, having written nothing, if it does not apply.
  struct Shape {
    bool (MethodWriter::*write)(Type);
    int weight;
  };

  // MethodWriter.cpp
  template <class... Arguments>
  void emit(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    emitLine(fmt::vformat(format, fmt::make_format_args(arguments...)));
  }
  void emitLine(std::string_view instruction);
  std::string newLabel();
  void place(const std::string& label);
  bool writeOneOf(std::span<const Shape> shapes, Type type);
  bool canAfford(double instructions) const;
  Local declare(Type type, bool isReadOnly = false);
  std::optional<Local> findLocal(Type type, bool toWrite = false);
  void load(const Local& local);
  void store(const Local& local);
  void duplicate(Type type);
  void drop(Type type);
  Type anyType();
  Type storedType();
  std::optional<Type> storedTypeFor(Type type);
  void note(Type type);
  void noteLocalsFrom(size_t first);
  void endInTailCalls();
  void returnValue();

  // WriteValues.cpp
  void value(Type type);
  void leaf(Type type);
  void constant(Type type);
  void pulse();
  void disturb();
  void convert(Type from, Type to);
  void combine(Type type);
  bool arithmetic(Type type);
  bool division(Type type);
  bool constantOperations(Type);
  bool shift(Type type);
  bool conversion(Type type);
  bool comparison(Type type);
  bool mathCall(Type type);
  bool choice(Type type);
  bool assignment(Type type);
  bool shuffle(Type type);
  bool valueAcrossStatement(Type type);
  bool disturbed(Type type);

  // WriteObjects.cpp
  void pooledNode();
  void replaceNull();
  void arrayAndIndex(Type array);
  void arguments(const Callee& callee);
  bool allocation(Type type);
  bool fieldLoad(Type type);
  bool elementLoad(Type type);
  bool typeTest(Type type);
  bool cast(Type type);
  bool call(Type type);
  bool lateClassUse(Type type);
  bool fieldStore(Type);
  bool elementStore(Type);
  bool arrayCopy(Type);
  bool localObject(Type);
  bool rareEscape(Type);

  // WriteBets.cpp
  void jumpUnlessOccasional(const std::string& label);
  bool occasionalEscape(Type);
  bool carriedObject(Type);
  bool boxes(Type);
  bool adjacentLocks(Type);
  bool setting(Type type);
  bool rewriteSetting(Type);

  // WriteStatements.cpp
  void statement();
  void block(int most = 3);
  void jumpUnlessRare(const std::string& label);
  void jumpSometimes(const std::string& label);
  void newException();
  void loopBody(const std::string& next, const std::string& end);
  bool observation(Type);
  bool localStore(Type);
  bool newLocals(Type);
  bool branch(Type);
  bool switchOnValue(Type);
  bool countedLoop(Type);
  bool arrayLoop(Type);
  bool checkedLoop(Type);
  bool longLoop(Type);
  bool irreducibleLoop(Type);
  bool earlyExit(Type);
  bool tryCatch(Type);
  bool rareThrow(Type);
  bool locked(Type);
  bool subroutine(Type);
  bool recursion(Type);

  Outline& outline_;
  Dice& dice_;
  const Callee& method_;
  int fuel_;
  double budget_;
  double cost_ = 0;
  int labels_ = 0;
  bool hasRecursed_ = false;
  Context here_;
  Local iteration_;
  std::string code_;
  std::string handlers_;
};

/// The names of the fields that hold a type.
std::string fieldName(Type type);
/// The instruction that makes an array of this type.
std::string newArrayInstruction(Type array);

} // namespace hunch::fuzz
