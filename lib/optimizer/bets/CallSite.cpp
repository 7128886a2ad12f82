#include "optimizer/bets/CallSite.h"

#include "optimizer/Extensions.h"
#include "optimizer/build/Bets.h"
#include "runtime/classes/ClassLoader.h"

namespace hunch::optimizer {

using runtime::SpeculationKind;

CallSite::CallSite(Scope& scope, runtime::Method& callee, llvm::MutableArrayRef<ir::Node*> arguments, ir::Node*& result)
    : builder(scope.builder), position(scope.position()), callee(callee), arguments(arguments), scope_(scope),
      result_(result) {}

bool CallSite::calls(std::string_view className, std::string_view name) const {
  return callee.name == name && callee.holder->name == className && callee.holder->loader->isBoot();
}

bool CallSite::mayBet(SpeculationKind kind) const { return Bets(scope_).allows(kind); }

void CallSite::guard(Test test, SpeculationKind kind, std::string evidence) const {
  Bets(scope_).guard(test, kind, std::move(evidence));
}

ir::Node* offerToBets(Scope& scope, runtime::Method& callee, llvm::MutableArrayRef<ir::Node*> arguments) {
  ir::Node* result = nullptr;
  const CallSite call(scope, callee, arguments, result);
#define HUNCH_OFFER(enumerator, ...)                                                                                   \
  if (!result) betOn##enumerator(call, SpeculationKind::enumerator);
  HUNCH_SPECULATION_KINDS(HUNCH_SKIP_ROW, HUNCH_OFFER)
#undef HUNCH_OFFER
  for (const auto& speculator : scope.builder.compilation.extensions.speculators)
    if (!result) speculator(call);
  return result;
}

} // namespace hunch::optimizer
