#pragma once

#include "optimizer/build/Builder.h"

namespace hunch::optimizer {

class Scope;

/// A call that is being translated, and whose target is known. A bet on calls sees it before it is inlined.
class CallSite {
public:
  CallSite(Scope& scope, runtime::Method& callee, llvm::MutableArrayRef<ir::Node*> arguments, ir::Node*& result);

  Builder& builder;
  const runtime::CodePosition position;
  runtime::Method& callee;
  /// With the receiver. What is put here is what the callee gets.
  llvm::MutableArrayRef<ir::Node*> arguments;

  /// Whether the callee is this method of the class library.
  bool calls(std::string_view className, std::string_view name) const;
  /// False if the flags forbid this bet, or if it has been lost here before.
  bool mayBet(runtime::SpeculationKind kind) const;
  /// Traps unless `test` holds, and has the interpreter make the call. Ask mayBet first.
  void guard(Test test, runtime::SpeculationKind kind, std::string evidence) const;
  /// The call is not made, and this is its result.
  void replaceBy(ir::Node* result) const { result_ = result; }

private:
  Scope& scope_;
  ir::Node*& result_;
};

// One function for each ON_CALL row of support/SpeculationKinds.h, each in a file of this folder.
#define HUNCH_DECLARE(enumerator, ...) void betOn##enumerator(const CallSite& call, runtime::SpeculationKind kind);
HUNCH_SPECULATION_KINDS(HUNCH_SKIP_ROW, HUNCH_DECLARE)
#undef HUNCH_DECLARE

/// Shows the call to those and to the plugins' bets, which may change the arguments. Returns the call's result if one
/// of them has replaced it, or else null.
ir::Node* offerToBets(Scope& scope, runtime::Method& callee, llvm::MutableArrayRef<ir::Node*> arguments);

} // namespace hunch::optimizer
