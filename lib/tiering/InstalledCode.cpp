#include "tiering/InstalledCode.h"

#include "interpreter/Interpreter.h"
#include "profile/MethodProfile.h"
#include "runtime/CodeCache.h"
#include "runtime/Engine.h"

#include <algorithm>

namespace hunch::tiering {

using runtime::CompiledCode;
using runtime::Method;

void InstalledCode::install(std::unique_ptr<CompiledCode> compiled,
                            const std::function<void(const CompiledCode&)>& announce) {
  const std::scoped_lock lock(engine_.hierarchyLock(), mutex_);
  const auto isBroken = [](const runtime::Speculation& bet) {
    return bet.assumedFinal && bet.assumedFinal->isOverridden;
  };
  if (std::ranges::any_of(compiled->speculations, isBroken)) {
    for (runtime::Object** root : compiled->roots) engine_.strongRoots().remove(root);
    return;
  }
  announce(*compiled);

  CompiledCode& code = engine_.codeCache().adopt(std::move(compiled));
  for (const runtime::Speculation& bet : code.speculations)
    if (bet.assumedFinal) dependents_[bet.assumedFinal].push_back(&code);
  Method& method = *code.method;
  if (code.osrBci) {
    osrCode_[{&method, *code.osrBci}] = &code;
  } else {
    method.optimizedCodeBytes = code.memory.size();
    method.compiledCode.store(&code, std::memory_order_release);
    method.compiledEntry.store(code.entry, std::memory_order_release);
    method.interpretedEntry.store(engine_.codeCache().stubs().interpretedToCompiled, std::memory_order_release);
  }
}

bool InstalledCode::retire(CompiledCode& code) {
  const std::lock_guard lock(mutex_);
  return retireLocked(code);
}

bool InstalledCode::retireLocked(CompiledCode& code) {
  if (code.status != CompiledCode::Status::InUse) return false;
  code.status = CompiledCode::Status::NotEntrant;
  Method& method = *code.method;
  if (code.osrBci) {
    osrCode_.erase({&method, *code.osrBci});
  } else {
    method.optimizedCodeBytes = 0;
    method.compiledCode.store(nullptr, std::memory_order_release);
    interpreter_.takeCalls(method);
  }
  profile::MethodProfile& profile = profile::MethodProfile::of(method);
  CompileHistory& history = histories_[&method];
  ++history.retirements;
  history.invocationsBefore = profile.invocations.count;
  history.backEdgesBefore = profile.backEdges.count;
  profile.invocations.reportAt = 0;
  return true;
}

std::vector<CompiledCode*> InstalledCode::invalidateAssuming(const Method& method) {
  const std::lock_guard lock(mutex_);
  std::vector<CompiledCode*> invalidated;
  const auto dependents = dependents_.extract(&method);
  if (!dependents) return invalidated;
  for (CompiledCode* code : dependents.mapped()) {
    retireLocked(*code);
    if (code->status.exchange(CompiledCode::Status::Invalidated) != CompiledCode::Status::Invalidated)
      invalidated.push_back(code);
  }
  return invalidated;
}

const CompiledCode* InstalledCode::osrCodeAt(const Method& method, uint32_t bci) {
  const std::lock_guard lock(mutex_);
  const auto found = osrCode_.find({&method, bci});
  return found == osrCode_.end() ? nullptr : found->second;
}

CompileHistory InstalledCode::historyOf(const Method& method) {
  const std::lock_guard lock(mutex_);
  const auto found = histories_.find(&method);
  return found == histories_.end() ? CompileHistory() : found->second;
}

void InstalledCode::recordBailout(const Method& method) {
  const std::lock_guard lock(mutex_);
  histories_[&method].hasBailedOut = true;
}

} // namespace hunch::tiering
