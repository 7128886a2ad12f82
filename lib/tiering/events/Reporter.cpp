#include "tiering/events/Reporter.h"

#include "backend/Disassembly.h"
#include "baseline/Compiler.h"
#include "bytecode/Assembler.h"
#include "bytecode/Code.h"
#include "deopt/Deoptimizer.h"
#include "ir/Listings.h"
#include "optimizer/Compilation.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/Primitives.h"
#include "runtime/code/CodeCache.h"
#include "support/Log.h"
#include "support/Statistics.h"
#include "tiering/events/CodeEvents.h"
#include "tiering/events/NativeSymbols.h"

#include "tiering/sampling/Profiler.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hunch::tiering {

using runtime::CodePosition;
using runtime::CompiledCode;

namespace {

std::string describe(const runtime::MethodVersion& version) {
  return version.body ? fmt::format("{} ({} bytes)", version.qualifiedName(), version.code().bytes.size())
                      : version.qualifiedName();
}

std::string describeLoop(const CompileTask& task) {
  if (task.version->isForPosition()) return fmt::format(" @ pc {}", task.version->guestPc);
  return task.osrBci ? fmt::format(" @ {}", *task.osrBci) : "";
}

CompileTask taskOf(const CompiledCode& code) { return {code.version, code.tier, code.osrBci}; }

void printDependencies(const CompiledCode& code) {
  std::vector<std::string> lines;
  lines.reserve(code.dependencies.size());
  for (const runtime::Dependency dependency : code.dependencies) lines.push_back(dependency.describe(code));
  std::ranges::sort(lines);
  printLine(fmt::format("dependencies of {} (compile {}, tier {}):\n  {}", code.method().qualifiedName(),
                        code.compileId, code.tier, fmt::join(lines, "\n  ")));
}

size_t countAllocations(const ir::Graph& graph) {
  const auto allocates = [](const ir::Node* node) {
    if (!node->is(ir::Op::CallRuntime)) return effectsOf(*node).allocates;
    return &node->helper() == &runtime::kLinkAndNewInstance || &node->helper() == &runtime::kLinkAndNewArray;
  };
  size_t count = 0;
  for (const ir::Block* block : graph.blocks) count += std::ranges::count_if(block->nodes, allocates);
  return count;
}

} // namespace

Reporter::Reporter(runtime::Engine& engine)
    : engine_(engine),
      events_(std::make_unique<CodeEvents>(engine.events(), engine.flags().LogPasses ? EventLog::Delivery::AtOnce
                                                                                     : EventLog::Delivery::MayWait)),
      symbols_(std::make_unique<NativeSymbols>()),
      profiler_(engine.events().ticks().isEnabled() ? std::make_unique<Profiler>(engine) : nullptr) {}

Reporter::~Reporter() = default;

CodeEvents* Reporter::events() const { return engine_.events().enabled() ? events_.get() : nullptr; }

Expected<void> Reporter::open() {
  if (auto opened = symbols_->open(engine_.flags()); !opened) return opened;
  symbols_->add("Hunch's stubs", {engine_.codeCache().start(), engine_.codeCache().usedBytes()});
  return {};
}

void Reporter::prepared(const runtime::MethodVersion& version) const {
  if (profiler_) profiler_->addVersion(version);
}

void Reporter::allocated(runtime::Thread& thread, const runtime::Class& type) const {
  if (profiler_) profiler_->onAllocation(thread, type);
}

void Reporter::ended() const {
  if (engine_.flags().CITime) printLine(engine_.statistics().describeCompileTimes());
  if (profiler_) profiler_->stop();
  if (events()) events_->ended();
}

void Reporter::hot(const CompileTask& task) const {
  if (events()) events_->hot(task);
}

void Reporter::announce(const CompiledCode& code, std::chrono::nanoseconds time, size_t bytecodeBytes,
                        std::string_view remark) const {
  engine_.statistics().recordCompilation(code.tier, code.osrBci.has_value(), time, bytecodeBytes);
  printCompilation(taskOf(code), code.compileId, remark);
  symbols_->add(code);
  if (engine_.flags().PrintDependencies) printDependencies(code);
}

void Reporter::printCompilation(const CompileTask& task, uint32_t compileId, std::string_view remark) const {
  if (!engine_.flags().PrintCompilation) return;
  const runtime::Method& method = *task.version->method;
  const auto elapsed = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_);
  printLine(fmt::format("{:7} {:4} {}{}{}   {}       {}{} ({} bytes){}{}", elapsed.count(), compileId,
                        task.osrBci ? '%' : ' ', method.flags.isSynchronized() ? 's' : ' ',
                        method.code()->handlers.empty() ? ' ' : '!', task.tier, task.version->qualifiedName(),
                        describeLoop(task), method.code()->bytes.size(), remark.empty() ? "" : "   ", remark));
}

void Reporter::compiled(const CompiledCode& code, const optimizer::Compilation& compilation,
                        std::chrono::nanoseconds time, bool isFromCache) const {
  const size_t bytes = compilation.bytecodeBytes();
  if (isFromCache) ++engine_.statistics().compilationsFromCache;
  announce(code, time, bytes,
           isFromCache             ? "from the cache"
           : !code.isDraft()       ? ""
           : code.meter->hasProbes ? "draft with probes"
                                   : "draft");
  if (code.isDraft()) engine_.statistics().recordDraft(time, bytes);
  if (engine_.flags().PrintInlining)
    for (const optimizer::InliningDecision& decision : compilation.inlining) {
      const std::string_view label = labelOf(*decision.callee).value_or("");
      printInlining(decision.call, *decision.version, decision.depth,
                    fmt::format("{} ({}{}{})", decision.verdict.inlines() ? "inline" : "no inline",
                                decision.verdict.words(), label.empty() ? "" : ": ", label));
    }
  showListings(code);
  if (!events()) return;
  events_->decided(code, compilation);
  events_->compiled(code, time, bytes, countAllocations(compilation.graph), isFromCache);
}

void Reporter::missedCache(const CompiledCode& code, std::string_view reason) const {
  printCompilation(taskOf(code), code.compileId, fmt::format("not in the cache: {}", reason));
  if (events()) events_->missedCache(code, reason);
}

void Reporter::compiled(const CompiledCode& code, const baseline::Result& compilation,
                        std::chrono::nanoseconds time) const {
  size_t bytes = code.method().code()->bytes.size();
  for (const baseline::InlinedCall& call : compilation.inlined) bytes += call.callee->code()->bytes.size();
  announce(code, time, bytes);
  if (engine_.flags().PrintInlining)
    for (const auto& [call, callee, depth] : compilation.inlined)
      printInlining(call, callee->main, depth + 1, "inline (leaf)");
  showListings(code);
  if (!events()) return;
  events_->decided(code, compilation);
  events_->compiled(code, time, bytes, std::nullopt, false);
}

void Reporter::printInlining(CodePosition call, const runtime::MethodVersion& callee, unsigned depth,
                             std::string_view verdict) const {
  printLine(fmt::format("{:{}}@ {}   {}   {}", "", 26 + (2 * depth), call.bci, describe(callee), verdict));
}

void Reporter::showListings(const CompiledCode& code) const {
  const runtime::Method& method = code.method();
  ir::showListing(method, code.compileId, "bytecode", {}, [&] {
    const Expected<std::string> text = bytecode::disassemble(*method.revision->file, *method.info);
    return text ? *text : text.error().message;
  });
  const Flags& flags = engine_.flags();
  const bool isAskedFor =
      flags.CompileCommand.has(CompileCommands::Verb::Print, method.holder->name, method.name, method.descriptor);
  ir::showListing(method, code.compileId, "assembly", isAskedFor ? MethodPattern::everything() : flags.PrintAssembly,
                  [&] { return backend::disassemble(code); });
}

void Reporter::bailedOut(const CompileTask& task, uint32_t compileId, std::string_view reason) const {
  ++engine_.statistics().bailouts;
  printCompilation(task, compileId, fmt::format("COMPILE SKIPPED: {}", reason));
  if (events()) events_->bailedOut(task, compileId, reason);
}

void Reporter::fellBack(const CompileTask& task, uint32_t compileId, std::string_view reason) const {
  printCompilation(task, compileId, fmt::format("falls back to a plain interpreter: {}", reason));
  if (events()) events_->fellBack(task, compileId, reason);
}

void Reporter::deoptimized(const deopt::Deoptimization& event) const {
  const size_t frames = event.state.frames.size();
  const size_t objects = event.state.objects.size();
  size_t locks = 0;
  for (const runtime::ObjectRecipe& object : event.state.objects) locks += object.elidedLocks;
  Statistics& statistics = engine_.statistics();
  statistics.recordDeoptimization(event.reason);
  statistics.framesRebuilt += frames;
  statistics.objectsRebuilt += objects;
  statistics.locksRetaken += locks;

  const CodePosition position =
      event.speculation ? event.speculation->path.front() : event.state.frames.front().position;
  const std::string_view label = event.speculation ? event.speculation->label : std::string_view();
  if (engine_.flags().PrintDeoptimization)
    printLine(fmt::format("deoptimize {} (compile {}): {} at {} @ {} ({}); frames={} objects={} locks={}{}",
                          event.code.version->qualifiedName(), event.code.compileId, trapReasonName(event.reason),
                          position.version->qualifiedName(), position.bci, position.source(), frames, objects, locks,
                          label.empty() ? "" : fmt::format(" label={:?}", label)));
  if (events()) events_->deoptimized(event, locks);
}

void Reporter::wentGeneric(CodePosition site, std::string_view label, std::string_view values) const {
  if (events()) events_->wentGeneric(site, label, values);
  const profile::ProfileSnapshot profile = profile::MethodProfile::of(*site.version).snapshot();
  const bool hasLostBet =
      profile.hasTrapped(site.bci, TrapReason::Promotion) || profile.hasTrapped(site.bci, TrapReason::Predicate);
  if (hasLostBet && engine_.flags().WarnOnGenericSites)
    warn(fmt::format("{}: '{}' keeps changing, so it gets generic code from now on. Seen: {}", site.source(), label,
                     values));
}

void Reporter::retired(const CompiledCode& code) const {
  printCompilation(taskOf(code), code.compileId, "made not entrant");
}

void Reporter::discarded(const CompiledCode& code, std::string_view cause) const {
  printCompilation(taskOf(code), code.compileId, fmt::format("made not entrant: {}", cause));
  if (events()) events_->discarded(code, cause);
}

void Reporter::forgetDyingClasses() const {
  if (profiler_) profiler_->forgetDyingClasses();
  events_->forgetDyingClasses();
}

void Reporter::freed(const CompiledCode& code) const {
  if (profiler_) profiler_->flush();
  symbols_->remove(code);
  if (events()) events_->freed(code);
}

void Reporter::invalidated(const CompiledCode& code, const runtime::Speculation& broken,
                           const runtime::Class* culprit) const {
  ++engine_.statistics().invalidations;
  printCompilation(taskOf(code), code.compileId, "made not entrant: " + broken.breach);
  if (events()) events_->invalidated(code, broken, culprit);
}

void Reporter::invalidated(const CompiledCode& code, std::string_view cause) const {
  printCompilation(taskOf(code), code.compileId, fmt::format("made not entrant: {}", cause));
}

} // namespace hunch::tiering
