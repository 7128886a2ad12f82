#pragma once

#include "optimizer/build/Bets.h"

namespace hunch::optimizer {

/// The checks that the JVM makes before an instruction does its work.
///
/// Each is first a bet, made by a guard. Once the bet has been lost at an instruction, the check there becomes a branch
/// to code that throws as the interpreter would.
class Checks {
public:
  explicit Checks(Scope& scope) : scope_(scope) {}

  /// Makes sure of `test`: by a guard, or else by a branch to `fail`, which ends with a call of `raise`.
  void require(Test test, SpeculationKind kind, llvm::function_ref<void()> fail);
  /// Ends the path by throwing what the slow path throws.
  void raise(const runtime::SlowPath& slowPath, Nodes arguments = {});

  // These two return the object, with what is now known of it.
  ir::Node* requireNonNull(ir::Node* object);
  ir::Node* requireInRange(ir::Node* array, ir::Node* index);
  /// Returns false if the path has ended.
  bool requireInitialized(runtime::Class& type);
  /// If the call needs an interface. `tested` is that interface, or a class that stands for it.
  void requireInterface(const runtime::ResolvedCall& call, ir::Node* receiver, runtime::Class* tested);

private:
  Scope& scope_;
};

} // namespace hunch::optimizer
