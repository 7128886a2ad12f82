#include "optimizer/build/Scope.h"
#include "bytecode/Descriptor.h"

namespace hunch::optimizer {

Scope::Scope(Builder& builder, runtime::MethodVersion& version, Scope* caller, double frequency)
    : builder(builder), graph(builder.graph), view(builder.compilation.view), flags(builder.compilation.flags),
      version(version), method(*version.method), body(view.links.useBodyOf(version)),
      profile(view.profiles.of(version)), caller(caller), replacesCaller(caller && caller->isAtTailCall),
      frequency(frequency), callOrigin(caller ? graph.currentOrigin : 0),
      frame(builder, version, body, caller ? caller->stateDuringCall() : nullptr),
      blocks(builder, body, caller ? std::nullopt : graph.osrBci) {}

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
  graph.origins.push_back({position(), callOrigin});
  graph.currentOrigin = graph.origins.size();
}

} // namespace hunch::optimizer
