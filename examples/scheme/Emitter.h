#pragma once

#include "Ast.h"

#include <hunch/Builder.h>

namespace scheme {

/// The classes of one form: one for each lambda, and one for the constants.
class Unit {
public:
  /// `file` is empty for code that the user did not write.
  explicit Unit(std::string file) : file_(std::move(file)) {}

  /// The first is the form's own.
  std::vector<hunch::ClassFile> emit(const Lambda& form);

  const hunch::Type& classOf(const Lambda& lambda);
  hunch::FieldRef captureOf(const Lambda& lambda, const Variable& variable);
  void pushConstant(hunch::MethodBuilder& code, const Datum& datum);

private:
  hunch::ClassFile emitLambda(const Lambda& lambda);
  hunch::ClassFile emitConstants() const;
  void encode(const Datum& datum);

  std::string file_;
  std::vector<const Lambda*> lambdas_;
  std::map<const Lambda*, hunch::Type> classes_;
  hunch::FieldRef constants_{hunch::Type::named(uniqueClassName("constants")), "all", hunch::Type::object().array(),
                             true};
  std::vector<std::string> words_;
  int32_t constantCount_ = 0;
};

/// Emits the body of one method.
class Emitter {
public:
  Emitter(Unit& unit, const Lambda& lambda, const hunch::MethodBuilder& code)
      : unit_(unit), lambda_(lambda), code_(code) {}

  /// For a method that has the clause's parameters.
  void emitFixed(const Clause& clause);
  /// For callMany: takes the first clause that suits the count of arguments.
  void emitGeneral(const std::vector<const Clause*>& clauses);

private:
  /// What becomes of a node's value.
  enum Use { Push, Drop, Return };

  void emit(const Node& node, Use use);
  /// Goes to `target` if the node's truth is `sense`.
  void branch(const Node& node, bool sense, hunch::Label target);
  void finish(Use use);
  void finishUnspecified(Use use);
  void at(Position where);

  void emitIf(const Node& node, Use use);
  void emitOr(const Node& node, Use use);
  void emitLoop(const Node& node, Use use);
  void emitJump(const Node& node);
  void emitCall(const Node& node, Use use);
  void emitPrimitive(const Node& node, Use use);
  void emitClosures(const Node& node);
  void emitGlobal(const Node& node);

  bool callsItself(const Node& call) const;
  void checkCallee(const Node& call);
  void callPrimitive(const Node& node);
  void pushOperands(const Node& node, size_t firstInArray = SIZE_MAX);
  void pushLiteral(const Datum& datum);
  void pushNewClosure(const Lambda& lambda);
  void fillCaptures(const Lambda& lambda);

  hunch::Local localOf(const Variable& variable);
  void pushStorage(const Variable& variable);
  void bind(const Variable& variable);
  void assign(const Variable& variable);

  Unit& unit_;
  const Lambda& lambda_;
  hunch::MethodBuilder code_;
  std::map<const Variable*, hunch::Local> locals_;
  /// Each loop by its name, with its head.
  std::map<const Variable*, std::pair<const Node*, hunch::Label>> loops_;
};

/// The most arguments that a call passes with no array.
inline constexpr size_t kMostDirectArguments = 7;

} // namespace scheme
