#pragma once

#include "optimizer/build/Builder.h"

#include <functional>

// What plugins add to the optimizer. tiering/Plugins.h is where they do so.
namespace hunch::optimizer {

class MethodParser;

/// A call that is being translated, and whose target is known.
class CallSite {
public:
  Builder& builder;
  const runtime::CodePosition position;
  runtime::Method& callee;
  /// With the receiver. What is put here is what the callee gets.
  llvm::MutableArrayRef<ir::Node*> arguments;

  /// False if the flags forbid this bet, or if it has been lost here before.
  bool mayBet(runtime::SpeculationKind kind) const;
  /// Traps unless `test` holds, and has the interpreter make the call. Ask mayBet first.
  void guard(Test test, runtime::SpeculationKind kind, std::string evidence) const;

private:
  friend class MethodParser;

  CallSite(MethodParser& parser, Builder& builder, runtime::CodePosition position, runtime::Method& callee,
           llvm::MutableArrayRef<ir::Node*> arguments)
      : builder(builder), position(position), callee(callee), arguments(arguments), parser_(parser) {}

  MethodParser& parser_;
};

struct Pass {
  std::string name;
  std::function<void(Compilation&)> run;
};

struct Extensions {
  /// These run after Hunch's own.
  std::vector<Pass> passes;
  /// Each is shown every call, before the decision to inline it.
  std::vector<std::function<void(const CallSite&)>> speculators;
};

} // namespace hunch::optimizer
