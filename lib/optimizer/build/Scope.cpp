#include "optimizer/build/Scope.h"
#include "bytecode/Descriptor.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/guests/DispatchLoops.h"

namespace hunch::optimizer {

namespace {

bool mayFold(const Builder& builder, const runtime::MethodVersion& version) {
  return !builder.graph.version.whole().staysPlain && !builder.compilation.plan.unfoldable.contains(&version) &&
         !version.method->holder->loader->isBoot();
}

BlockMap::Options optionsFor(const Scope& scope) {
  const bool isScout = scope.builder.isScouting && !scope.caller;
  BlockMap::Options options{.unrolls = scope.method.unrollsLoops && !isScout};
  if (scope.followsGuest) options.mergePoints = scope.method.dispatchLoops->mergePoints;
  if (!scope.caller && !isScout && !scope.graph.version.isForPosition()) options.osrBci = scope.graph.osrBci;
  options.unrolls &= !options.osrBci;
  return options;
}

} // namespace

Scope::Scope(Builder& builder, runtime::MethodVersion& version, Scope* caller, double frequency)
    : builder(builder), graph(builder.graph), view(builder.compilation.view), flags(builder.compilation.flags),
      whole(version), method(*version.method), body(view.links.useBodyOf(version)), caller(caller),
      replacesCaller(caller && caller->isAtTailCall),
      isInGuest(mayFold(builder, version) &&
                (version.isInGuest || version.followsGuest() || (caller && caller->isInGuest))),
      followsGuest(isInGuest && version.followsGuest() && (caller || !builder.isScouting)), frequency(frequency),
      callOrigin(caller ? graph.currentOrigin : 0),
      frame(builder, version, body, caller ? caller->stateDuringCall() : nullptr),
      blocks(builder, body, optionsFor(*this)), profile_(&view.profiles.of(version)) {
  builder.compilation.isForGuest |= isInGuest;
  if (caller && !version.function && !method.holder->loader->isBoot()) frame.guestLine = caller->frame.guestLine;
}

void Scope::switchTo(runtime::MethodVersion& version) {
  frame.version = &version;
  profile_ = &view.profiles.of(version);
}

llvm::SmallVector<ir::Stamp> Scope::declaredStamps() const {
  llvm::SmallVector<ir::Stamp> stamps;
  if (!method.isStatic()) stamps.push_back({method.holder, method.holder->isLeaf(), true});
  bytecode::forEachParameter(method.descriptor, [&](std::string_view type) {
    stamps.push_back(view.classes.declaredStamp(*method.holder, type));
  });
  return stamps;
}

ir::Node* Scope::stateDuringCall() {
  return isAtTailCall ? frame.callerState : frame.state(runtime::ResumeMode::AfterCall);
}

InliningPath Scope::path() const {
  InliningPath path;
  for (const Scope* scope = this; scope; scope = scope->caller) path.push_back(scope->position());
  return path;
}

void Scope::begin(const bytecode::Instruction& next) {
  frame.begin(next);
  // Most instructions make no node.
  if (std::exchange(nodesAtOrigin_, graph.nodeCount()) == graph.nodeCount() &&
      graph.currentOrigin == graph.origins.size())
    graph.origins.pop_back();
  graph.origins.push_back({position(), callOrigin});
  graph.currentOrigin = graph.origins.size();
}

} // namespace hunch::optimizer
