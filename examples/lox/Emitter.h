#pragma once

#include "Ast.h"
#include "Runtime.h"

#include <map>
#include <optional>
#include <span>

namespace lox {

/// What an engine has been given so far, over all the lines of a REPL.
struct Definitions {
  std::map<std::string, runtime::Global, std::less<>> globals;
  size_t bodyCount = 0;
};

/// A frame of Lox code, as a trace has it.
struct Activation {
  std::string name; ///< "script" or "f()".
  int line;
};

/// Nothing if the frame is one of the runtime's.
std::optional<Activation> activationOf(const hunch::StackFrame& frame);

/// The classes of one script or one line.
struct Unit {
  const runtime::Global& global(std::string_view name);

  Definitions& definitions;
  std::string fileName;
  std::vector<hunch::ClassFile> classes;
  /// Those that it is the first to name. They outlive it.
  std::vector<std::string> newGlobals;
};

/// Returns the static methods that, called in turn, run the script.
std::vector<hunch::MethodRef> emitScript(Unit& unit, const Function& script);

/// Emits the class of one function, or of one stretch of the script.
class Emitter {
public:
  Emitter(Unit& unit, const Function& function, int firstLine);

  hunch::MethodRef emitStretch(std::span<const Statement* const> statements);
  hunch::Type emitFunction();

private:
  using Operands = std::span<const Expression* const>;

  void at(int line);

  // Variables.
  static hunch::Type valueTypeOf(const Variable& variable);
  static hunch::Type storageTypeOf(const Variable& variable);
  static hunch::FieldRef captureOf(const hunch::Type& closure, const Variable& variable, size_t index);
  /// Pushes the cell, or the value if there is none.
  void loadStorage(const Variable& variable);
  void load(const Variable& variable);
  void store(const Variable& variable);
  void declare(const Name& name);
  /// Pops the first value of a variable that has been declared.
  void define(const Name& name);
  /// Pops an object into a local that is free until `spilled_` is set back.
  hunch::Local spill();

  // Statements.
  void emit(const Statement& statement);
  void emitIf(const Statement& statement);
  void emitLoop(const Statement& statement);
  void emitReturn(const Expression* value);
  void emitClosure(const Function& function);
  void emitClass(const Statement& statement);

  // Expressions.
  /// Pushes a double if isNumber holds of the expression, and otherwise an object.
  void emit(const Expression& expression);
  void emitObject(const Expression& expression);
  void emitEffect(const Expression& expression);
  /// Goes to `target` if the expression's truth is `sense`.
  void emitBranch(const Expression& expression, bool sense, hunch::Label target);
  void emitEquality(const Expression& expression, bool sense, hunch::Label target);
  void emitLiteral(const Token& token);
  void emitAssignment(const Expression& expression, bool isUsed);
  /// Pushes the operands as doubles, or fails with the message once all have been evaluated.
  void emitNumbers(const Expression& expression, std::string_view message);
  void emitSum(const Expression& expression);
  void emitLogical(const Expression& expression);
  void emitTruth(const Expression& expression);
  /// Replaces an object, or a superclass, by what the property means for it.
  void emitLookup(const Expression& expression, const hunch::MethodRef& find);
  void emitSet(const Expression& expression, bool isUsed);
  void emitCall(const Expression& expression);
  void emitInvoke(const Expression& expression);
  void emitArray(Operands elements);

  Unit& unit_;
  const Function& function_;
  const int lineOffset_;
  hunch::ClassBuilder class_;
  hunch::MethodBuilder code_;
  std::map<const Variable*, hunch::Local> locals_;
  std::vector<hunch::Local> spares_;
  size_t spilled_ = 0;
  hunch::Local spareNumber_;
};

} // namespace lox
