#include "tiering/Reporter.h"

#include "backend/Disassembly.h"
#include "baseline/Compiler.h"
#include "bytecode/Code.h"
#include "deopt/Deoptimizer.h"
#include "optimizer/Compilation.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/Primitives.h"
#include "support/EventLog.h"
#include "support/Log.h"
#include "support/Statistics.h"

#include <fmt/format.h>

namespace hunch::tiering {

using runtime::CodePosition;
using runtime::CompiledCode;

namespace {

/// The calls that a copy was made for, outermost first: "Main::run:12>java.util.HashMap::get:2".
std::string contextOf(const runtime::Method& method) {
  if (!method.copyOf) return {};
  const runtime::Method& caller = *method.contextCaller;
  return fmt::format("{}{}{}:{}", contextOf(caller), caller.copyOf ? ">" : "", caller.qualifiedName(),
                     method.contextBci);
}

/// Records an event about a method, at a bci if one is given.
void record(EventLog& log, std::string_view event, runtime::Method& method, std::optional<uint32_t> bci,
            std::vector<EventField> fields) {
  const std::string name = method.qualifiedName();
  fields.insert(fields.begin(), {{"method", name}, {"descriptor", method.descriptor}});
  if (bci) {
    const CodePosition position{&method, *bci};
    fields.emplace_back("bci", *bci);
    if (!position.file().empty()) fields.emplace_back("file", position.file());
    if (position.line() >= 0) fields.emplace_back("line", position.line());
  }
  const std::string context = contextOf(method);
  if (method.copyOf) fields.emplace_back("context", context);
  log.record(event, fields);
}

std::vector<EventField> withLabel(std::vector<EventField> fields, std::string_view label) {
  if (!label.empty()) fields.emplace_back("label", label);
  return fields;
}

std::string describe(const runtime::Method& method) {
  return method.code ? fmt::format("{} ({} bytes)", method.qualifiedName(), method.code->bytes.size())
                     : method.qualifiedName();
}

CompileTask taskOf(const CompiledCode& code) { return {code.method, code.tier, code.osrBci}; }

size_t countAllocations(const ir::Graph& graph) {
  const auto allocates = [](const ir::Node* node) {
    if (!node->is(ir::Op::CallRuntime)) return node->allocates();
    return node->slowPath == &runtime::kLinkAndNewInstance || node->slowPath == &runtime::kLinkAndNewArray;
  };
  size_t count = 0;
  for (const ir::Block* block : graph.blocks) count += std::ranges::count_if(block->nodes, allocates);
  return count;
}

} // namespace

void Reporter::hot(const CompileTask& task) const {
  if (!engine_.events().enabled()) return;
  const profile::MethodProfile& profile = profile::MethodProfile::of(*task.method);
  record(engine_.events(), "hot", *task.method, task.osrBci,
         {{"tier", task.tier}, {"invocations", profile.invocations.count}, {"back_edges", profile.backEdges.count}});
}

void Reporter::printCompilation(const CompileTask& task, uint32_t compileId, std::string_view remark) const {
  if (!engine_.flags().PrintCompilation) return;
  const runtime::Method& method = *task.method;
  const auto elapsed = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_);
  printLine(fmt::format("{:7} {:4} {}{}{}   {}       {}{} ({} bytes){}{}", elapsed.count(), compileId,
                        task.osrBci ? '%' : ' ', method.flags.isSynchronized() ? 's' : ' ',
                        method.code->handlers.empty() ? ' ' : '!', task.tier, method.qualifiedName(),
                        task.osrBci ? fmt::format(" @ {}", *task.osrBci) : "", method.code->bytes.size(),
                        remark.empty() ? "" : "   ", remark));
}

void Reporter::compiled(const CompiledCode& code, const optimizer::Compilation& compilation,
                        std::chrono::nanoseconds time) const {
  engine_.statistics().recordCompilation(code.tier, code.osrBci.has_value(), time);
  printCompilation(taskOf(code), code.compileId, "");
  if (engine_.flags().PrintInlining)
    for (const optimizer::InliningDecision& decision : compilation.inlining) {
      const std::string_view label = labelOf(*decision.callee).value_or("");
      printInlining(decision.call, *decision.callee, decision.depth,
                    fmt::format("{} ({}{}{})", decision.isInlined ? "inline" : "no inline", decision.reason,
                                label.empty() ? "" : ": ", label));
    }
  printAssembly(code);
  if (!engine_.events().enabled()) return;
  logDecisions(code, compilation);
  logCompilation(code, time, countAllocations(compilation.graph));
}

void Reporter::compiled(const CompiledCode& code, const baseline::Compilation& compilation,
                        std::chrono::nanoseconds time) const {
  engine_.statistics().recordCompilation(code.tier, code.osrBci.has_value(), time);
  printCompilation(taskOf(code), code.compileId, "");
  if (engine_.flags().PrintInlining)
    for (const auto& [call, callee, depth] : compilation.inlined)
      printInlining(call, *callee, depth + 1, "inline (leaf)");
  printAssembly(code);
  if (!engine_.events().enabled()) return;
  for (const auto& [call, callee, depth] : compilation.inlined)
    record(engine_.events(), "inline", *call.method, call.bci,
           {{"callee", callee->qualifiedName()}, {"reason", "leaf"}, {"compile_id", code.compileId}});
  logCompilation(code, time, std::nullopt);
}

void Reporter::printInlining(CodePosition call, const runtime::Method& callee, unsigned depth,
                             std::string_view verdict) const {
  printLine(fmt::format("{:{}}@ {}   {}   {}", "", 26 + (2 * depth), call.bci, describe(callee), verdict));
}

void Reporter::printAssembly(const CompiledCode& code) const {
  const runtime::Method& method = *code.method;
  if (engine_.flags().PrintAssembly.matches(method.holder->name, method.name, method.descriptor))
    printLine(backend::disassemble(code));
}

void Reporter::logCompilation(const CompiledCode& code, std::chrono::nanoseconds time,
                              std::optional<size_t> allocations) const {
  std::vector<EventField> fields = {{"compile_id", code.compileId},
                                    {"tier", code.tier},
                                    {"osr", code.osrBci.has_value()},
                                    {"ms", std::chrono::duration<double, std::milli>(time).count()},
                                    {"code_bytes", code.memory.size()}};
  if (allocations) fields.emplace_back("allocations", *allocations);
  record(engine_.events(), "compile", *code.method, code.osrBci, std::move(fields));
}

void Reporter::logDecisions(const CompiledCode& code, const optimizer::Compilation& compilation) const {
  const auto log = [&](std::string_view event, CodePosition position, std::vector<EventField> fields) {
    fields.emplace_back("compile_id", code.compileId);
    record(engine_.events(), event, *position.method, position.bci, std::move(fields));
  };
  for (const runtime::Speculation& bet : code.speculations)
    log("speculate", bet.path.front(),
        withLabel({{"kind", nameOf(bet.kind)}, {"speculation", bet.name()}, {"evidence", bet.evidence}}, bet.label));
  for (const optimizer::InliningDecision& decision : compilation.inlining)
    if (decision.isInlined)
      log("inline", decision.call,
          withLabel({{"callee", decision.callee->qualifiedName()}, {"reason", decision.reason}},
                    labelOf(*decision.callee).value_or("")));
  for (const auto& [position, type] : compilation.replacedAllocations)
    log("scalar_replace", position, {{"class", type->externalName()}});
}

void Reporter::bailedOut(const CompileTask& task, uint32_t compileId, std::string_view reason) const {
  ++engine_.statistics().bailouts;
  printCompilation(task, compileId, fmt::format("COMPILE SKIPPED: {}", reason));
  if (engine_.events().enabled())
    record(engine_.events(), "bailout", *task.method, task.osrBci,
           {{"compile_id", compileId}, {"tier", task.tier}, {"reason", reason}});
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
                          event.code.method->qualifiedName(), event.code.compileId, trapReasonName(event.reason),
                          position.method->qualifiedName(), position.bci, position.source(), frames, objects, locks,
                          label.empty() ? "" : fmt::format(" label={:?}", label)));
  if (!engine_.events().enabled()) return;
  std::vector<EventField> fields = {{"compile_id", event.code.compileId},
                                    {"reason", trapReasonName(event.reason)},
                                    {"frames_rebuilt", frames},
                                    {"objects_rebuilt", objects},
                                    {"locks_retaken", locks}};
  const std::string bet = event.speculation ? event.speculation->name() : "";
  if (event.speculation) fields.emplace_back("speculation", bet);
  record(engine_.events(), "deoptimize", *position.method, position.bci, withLabel(std::move(fields), label));
}

void Reporter::wentGeneric(CodePosition site, std::string_view label, std::string_view values) const {
  if (engine_.events().enabled())
    record(engine_.events(), "generic", *site.method, site.bci, {{"label", label}, {"values", values}});
  const profile::ProfileSnapshot profile = profile::MethodProfile::of(*site.method).snapshot();
  const bool hasLostBet =
      profile.hasTrapped(site.bci, TrapReason::Promotion) || profile.hasTrapped(site.bci, TrapReason::Predicate);
  if (hasLostBet && engine_.flags().WarnOnGenericSites)
    warn(fmt::format("{}: '{}' keeps changing, so it gets generic code from now on. Seen: {}", site.source(), label,
                     values));
}

void Reporter::retired(const CompiledCode& code) const {
  printCompilation(taskOf(code), code.compileId, "made not entrant");
}

void Reporter::freed(const CompiledCode& code) const {
  if (engine_.events().enabled())
    record(engine_.events(), "free", *code.method, code.osrBci,
           {{"compile_id", code.compileId}, {"code_bytes", code.memory.size()}});
}

void Reporter::invalidated(const CompiledCode& code, const runtime::Speculation& broken) const {
  ++engine_.statistics().invalidations;
  printCompilation(taskOf(code), code.compileId, "made not entrant: " + broken.breach);
  if (engine_.events().enabled())
    record(engine_.events(), "invalidate", *code.method, code.osrBci,
           withLabel({{"compile_id", code.compileId}, {"cause", broken.breach}, {"speculation", broken.name()}},
                     broken.label));
}

} // namespace hunch::tiering
