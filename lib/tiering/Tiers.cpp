#include "tiering/Tiers.h"

#include "deopt/Deoptimizer.h"
#include "interpreter/Interpreter.h"
#include "profile/MethodProfile.h"
#include "runtime/ClassLoader.h"
#include "runtime/Engine.h"
#include "runtime/Intrinsics.h"
#include "support/Flags.h"
#include "tiering/CompilerThread.h"
#include "tiering/Heat.h"

namespace hunch::tiering {

using profile::MethodProfile;
using runtime::CompiledCode;
using runtime::Method;

struct Tiers::Parts {
  explicit Parts(runtime::Engine& engine)
      : engine(engine), flags(engine.flags()), interpreter(engine.codeCache()), reporter(engine),
        installed(engine, interpreter), deoptimizer(engine, [this](const auto& event) { onDeoptimization(event); }),
        compiler(engine, intrinsics, installed, reporter) {}

  /// Nothing if the method is never to be compiled, in which case its counters stop reporting.
  std::optional<Heat> heatOf(Method& method) {
    MethodProfile& profile = MethodProfile::of(method);
    if (isCompiling && flags.CompileCommand.mayCompile(method.holder->name, method.name)) {
      const CompileHistory history = installed.historyOf(method);
      if (!history.hasBailedOut) return Heat(flags, profile, history);
    }
    profile.invocations.reportAt = profile.backEdges.reportAt = UINT64_MAX;
    return std::nullopt;
  }

  void onDeoptimization(const deopt::Deoptimization& event) {
    reporter.deoptimized(event);
    if (event.reason == TrapReason::Forced)
      MethodProfile::of(*event.code.method).backEdges.reportAt = 0; // The code is still good: go straight back in.
    else if (installed.retire(event.code))
      reporter.retired(event.code);
  }

  runtime::Engine& engine;
  const Flags& flags;
  std::atomic<bool> isCompiling = false;
  interpreter::Interpreter interpreter;
  runtime::Intrinsics intrinsics;
  Reporter reporter;
  InstalledCode installed;
  deopt::Deoptimizer deoptimizer;
  CompilerThread compiler;
};

Tiers::Tiers(runtime::Engine& engine) : parts_(std::make_unique<Parts>(engine)) { engine.setExecutor(*this); }

Tiers::~Tiers() = default;

runtime::Intrinsics& Tiers::intrinsics() { return parts_->intrinsics; }

void Tiers::startCompiling() {
  if (parts_->flags.mode == ExecutionMode::Interpret) return;
  parts_->isCompiling = true;
  // What the library did to boot says nothing of what the program will ask of it.
  for (const runtime::Class* type : runtime::allLoadedClasses(parts_->engine))
    for (Method& method : type->methods)
      if (method.profile) MethodProfile::of(method).clear();
}

void Tiers::stopCompiling() { parts_->compiler.stop(); }

const Method* Tiers::compiling() const { return parts_->compiler.compiling(); }

void Tiers::prepareMethod(Method& method) { parts_->interpreter.prepare(method); }

void Tiers::reportInvocations(runtime::Thread& thread, Method& method) {
  const std::optional<Heat> heat = parts_->heatOf(method);
  if (!heat) return;
  profile::HeatCounter& invocations = MethodProfile::of(method).invocations;
  invocations.reportAt = invocations.count + heat->invocationsUntilReport();
  if (heat->isMethodHot() && !method.compiledCode) parts_->compiler.request(thread, {&method, std::nullopt});
}

const CompiledCode* Tiers::reportBackEdges(runtime::Thread& thread, Method& method, uint32_t bci) {
  const std::optional<Heat> heat = parts_->heatOf(method);
  if (!heat) return nullptr;
  MethodProfile& profile = MethodProfile::of(method);
  profile.backEdges.reportAt = profile.backEdges.count + heat->backEdgesUntilReport();
  if (heat->isLoopHot()) profile.invocations.reportAt = 0;
  if (!parts_->flags.UseOnStackReplacement) return nullptr;
  if (const CompiledCode* code = parts_->installed.osrCodeAt(method, bci)) return code;
  if (!heat->deservesOsr()) return nullptr;
  parts_->compiler.request(thread, {&method, bci});
  return parts_->installed.osrCodeAt(method, bci);
}

void Tiers::reportUnlinkedExits(runtime::Thread&, Method&, uint32_t) {}

void Tiers::collectionEnded() {}

void Tiers::invalidateOverridden(runtime::Thread& thread, std::span<Method* const> methods) {
  bool hasInvalidated = false;
  for (const Method* method : methods) {
    for (const CompiledCode* code : parts_->installed.invalidateAssuming(*method)) {
      parts_->reporter.invalidated(*code, *method);
      hasInvalidated = true;
    }
  }
  if (hasInvalidated) deopt::Deoptimizer::evictInvalidatedFrames(thread);
}

} // namespace hunch::tiering
