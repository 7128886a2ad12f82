#include "tiering/Tiers.h"

#include "interpreter/Interpreter.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"

namespace hunch::tiering {

struct Tiers::Parts {
  interpreter::Interpreter interpreter;
};

Tiers::Tiers(runtime::Engine& engine) : parts_(std::make_unique<Parts>(interpreter::Interpreter(engine.codeCache()))) {
  engine.setExecutor(*this);
}

Tiers::~Tiers() = default;

void Tiers::startCompiling() {}
void Tiers::stopCompiling() {}
const runtime::Method* Tiers::compiling() const { return nullptr; }

void Tiers::prepareMethod(runtime::Method& method) { parts_->interpreter.prepare(method); }

void Tiers::reportInvocations(runtime::Thread& thread, runtime::Method& method) {
  profile::MethodProfile::of(method).invocations.reportAt = UINT64_MAX;
}

const runtime::CompiledCode* Tiers::reportBackEdges(runtime::Thread& thread, runtime::Method& method, uint32_t bci) {
  profile::MethodProfile::of(method).backEdges.reportAt = UINT64_MAX;
  return nullptr;
}

void Tiers::invalidateOverridden(runtime::Thread& thread, std::span<runtime::Method* const> methods) {}

} // namespace hunch::tiering
