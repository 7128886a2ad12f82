#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

Scope::Scope(Builder& builder, runtime::MethodVersion& version, Scope* caller, double frequency)
    : builder(builder), graph(builder.graph), view(builder.compilation.view), flags(builder.compilation.flags),
      version(version), method(*version.method), body(view.links.useBodyOf(version)),
      profile(view.profiles.of(version)), caller(caller), frequency(frequency),
      callOrigin(caller ? graph.currentOrigin : 0),
      frame(builder, version, body, caller ? caller->frame.state(runtime::ResumeMode::AfterCall) : nullptr),
      blocks(builder, body, caller ? std::nullopt : graph.osrBci) {}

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
