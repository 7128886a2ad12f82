#include "tiering/events/CodeEvents.h"

#include "baseline/Compiler.h"
#include "optimizer/Leftovers.h"
#include "profile/Transfer.h"
#include "runtime/Primitives.h"
#include "tiering/events/Witness.h"

#include <fmt/format.h>

namespace hunch::tiering {

using runtime::CodePosition;
using runtime::CompiledCode;

namespace {

/// The calls that a version was made for, outermost first: "Main::run:12>java.util.HashMap::get:2".
std::string contextOf(const runtime::MethodVersion& version) {
  if (!version.isForCall()) return {};
  const runtime::MethodVersion& caller = *version.caller;
  return fmt::format("{}{}{}:{}", contextOf(caller), caller.isForCall() ? ">" : "", caller.qualifiedName(),
                     version.callerBci);
}

std::vector<EventField> withLabel(std::vector<EventField> fields, std::string_view label) {
  if (!label.empty()) fields.emplace_back("label", label);
  return fields;
}

void addPosition(std::vector<EventField>& fields, CodePosition position) {
  fields.emplace_back("bci", position.bci);
  if (position.version->isForPosition()) fields.emplace_back("pc", position.version->guestPc);
  if (!position.file().empty()) fields.emplace_back("file", position.file());
  if (const int line = position.line(); line >= 0) fields.emplace_back("line", line);
}

/// Positions as the value of a field, with the names that it borrows.
class PathRows {
public:
  explicit PathRows(std::span<const CodePosition> path) {
    names_.reserve(path.size());
    for (const CodePosition position : path)
      addPosition(rows_.emplace_back(1, EventField("method", names_.emplace_back(position.version->qualifiedName()))),
                  position);
  }

  void addTo(std::vector<EventField>& fields, std::string_view key) const {
    if (!rows_.empty()) fields.emplace_back(key, rows_);
  }

private:
  std::vector<std::string> names_;
  EventRows rows_;
};

int64_t wholeRuns(double runs) { return std::llround(std::min(runs, 1e18)); }

std::vector<const runtime::Class*> classesAt(CodePosition site) {
  std::vector<const runtime::Class*> classes;
  const std::optional<bytecode::Opcode> opcode = profile::profiledOpcodeAt(*site.version, site.bci);
  if (opcode && profile::recordsTypes(*opcode))
    for (const auto& receiver : profile::MethodProfile::of(*site.version).snapshot().typesAt(site.bci).receivers)
      classes.push_back(receiver.type);
  return classes;
}

} // namespace

void CodeEvents::record(std::string_view event, runtime::MethodVersion& version, std::optional<uint32_t> bci,
                        Fields fields, const Fields& late, EventLog::Delivery delivery, uint32_t guestLine) {
  const std::string name = version.qualifiedName();
  fields.insert(fields.begin(), {{"method", name}, {"descriptor", version.method->descriptor}});
  if (bci) addPosition(fields, {&version, *bci, guestLine});
  const std::string context = contextOf(version);
  if (version.isForCall()) fields.emplace_back("context", context);
  llvm::append_range(fields, late);
  log_.record(event, fields, delivery);
}

void CodeEvents::recordAlong(std::string_view event, std::span<const CodePosition> path, Fields fields, Fields late,
                             EventLog::Delivery delivery) {
  const PathRows callers(path.subspan(1));
  callers.addTo(late, "callers");
  record(event, *path.front().version, path.front().bci, std::move(fields), late, delivery, path.front().guestLine);
}

void CodeEvents::hot(const CompileTask& task) {
  const profile::MethodProfile& profile = profile::MethodProfile::of(task.version->whole());
  record("hot", *task.version, task.osrBci,
         {{"tier", task.tier}, {"invocations", profile.invocations.count}, {"back_edges", profile.backEdges.count}}, {},
         routine_);
}

void CodeEvents::decided(const CompiledCode& code, const baseline::Result& compilation) {
  for (const auto& [call, callee, depth] : compilation.inlined)
    record("inline", *call.version, call.bci,
           {{"callee", callee->qualifiedName()}, {"reason", "leaf"}, {"compile_id", code.compileId}},
           {{"depth", depth}}, routine_);
}

void CodeEvents::decided(const CompiledCode& code, const optimizer::Compilation& compilation) {
  explainLostPredicates();
  const EventField id("compile_id", code.compileId);
  const auto withId = [&](Fields fields) {
    fields.push_back(id);
    return fields;
  };
  for (const runtime::Speculation& bet : code.speculations)
    recordAlong("speculate", bet.path,
                withId(withLabel({{"kind", nameOf(bet.kind)}, {"speculation", bet.name()}, {"evidence", bet.evidence}},
                                 bet.label)),
                {{"runs", wholeRuns(compilation.view.profiles.estimateRuns(bet.path))}}, routine_);
  for (const optimizer::InliningDecision& decision : compilation.inlining)
    record(decision.verdict.inlines() ? "inline" : "no_inline", *decision.call.version, decision.call.bci,
           withId(withLabel({{"callee", decision.version->qualifiedName()}, {"reason", decision.verdict.words()}},
                            labelOf(*decision.callee).value_or(""))),
           {{"depth", decision.level}}, routine_, decision.call.guestLine);
  for (const auto& [path, type] : compilation.replacedAllocations)
    recordAlong("scalar_replace", path, {{"class", type->externalName()}, id}, {}, routine_);
  for (const optimizer::Leftover& leftover : optimizer::explainLeftovers(compilation)) {
    Fields late = {{"runs", wholeRuns(leftover.runs)}};
    const PathRows escape(leftover.escape);
    escape.addTo(late, "escape");
    recordAlong(leftover.isCall ? "call" : "allocation", leftover.path,
                {{leftover.isCall ? "callee" : "class", leftover.subject}, {"reason", leftover.reason}, id}, late,
                routine_);
  }
}

void CodeEvents::compiled(const CompiledCode& code, std::chrono::nanoseconds time, size_t bytecodeBytes,
                          std::optional<size_t> allocations, bool isFromCache) {
  Fields fields = {{"compile_id", code.compileId},
                   {"tier", code.tier},
                   {"osr", code.osrBci.has_value()},
                   {"ms", std::chrono::duration<double, std::milli>(time).count()},
                   {"code_bytes", code.memory.size()}};
  if (allocations) fields.emplace_back("allocations", *allocations);
  Fields late = {{"bytes", bytecodeBytes}};
  if (isFromCache) late.emplace_back("cached", true);
  if (code.isDraft()) late.emplace_back("draft", true);
  record("compile", *code.version, code.osrBci, std::move(fields), late,
         code.isBaseline() ? routine_ : EventLog::Delivery::AtOnce);
}

void CodeEvents::missedCache(const CompiledCode& code, std::string_view reason) {
  record("cache_miss", *code.version, code.osrBci, {{"compile_id", code.compileId}, {"reason", reason}});
}

void CodeEvents::bailedOut(const CompileTask& task, uint32_t compileId, std::string_view reason) {
  record("bailout", *task.version, task.osrBci, {{"compile_id", compileId}, {"tier", task.tier}, {"reason", reason}});
}

void CodeEvents::fellBack(const CompileTask& task, uint32_t compileId, std::string_view reason) {
  record("fallback", *task.version, task.osrBci, {{"compile_id", compileId}, {"reason", reason}});
}

void CodeEvents::deoptimized(const deopt::Deoptimization& event, size_t locks) {
  Fields fields = {{"compile_id", event.code.compileId},
                   {"reason", trapReasonName(event.reason)},
                   {"frames_rebuilt", event.state.frames.size()},
                   {"objects_rebuilt", event.state.objects.size()},
                   {"locks_retaken", locks}};
  const runtime::Speculation* bet = event.speculation;
  if (!bet) return recordAlong("deoptimize", {&event.state.frames.front().position, 1}, std::move(fields));
  const std::string name = bet->name();
  fields.emplace_back("speculation", name);
  const std::string witness = describeWitness(event);
  Fields late = {{"evidence", bet->evidence}};
  if (!witness.empty()) late.emplace_back("met", witness);
  recordAlong("deoptimize", bet->path, withLabel(std::move(fields), bet->label), late);
  if (event.reason != TrapReason::Predicate) return;
  if (auto classes = classesAt(bet->path.front()); !classes.empty()) {
    const std::lock_guard lock(mutex_);
    lostPredicates_.push_back({*bet, event.code.compileId, std::move(classes)});
  }
}

void CodeEvents::explainLostPredicates() {
  const std::lock_guard lock(mutex_);
  std::erase_if(lostPredicates_, [&](const LostPredicate& lost) {
    const std::vector<const runtime::Class*> classes = classesAt(lost.bet.path.front());
    const auto added =
        llvm::find_if(classes, [&](auto* type) { return !llvm::is_contained(lost.classesBefore, type); });
    if (added == classes.end()) return false;
    recordAlong("met", lost.bet.path,
                {{"compile_id", lost.compileId}, {"speculation", lost.bet.name()}, {"met", (*added)->externalName()}});
    return true;
  });
}

void CodeEvents::wentGeneric(CodePosition site, std::string_view label, std::string_view values) {
  record("generic", *site.version, site.bci, {{"label", label}, {"values", values}});
}

void CodeEvents::invalidated(const CompiledCode& code, const runtime::Speculation& broken,
                             const runtime::Class* culprit) {
  const std::string met = culprit ? culprit->externalName() : "";
  record("invalidate", *code.version, code.osrBci,
         withLabel({{"compile_id", code.compileId}, {"cause", broken.breach}, {"speculation", broken.name()}},
                   broken.label),
         culprit ? Fields{{"met", met}} : Fields());
}

void CodeEvents::discarded(const CompiledCode& code, std::string_view cause) {
  record("discard", *code.version, code.osrBci, {{"compile_id", code.compileId}, {"cause", cause}}, {}, routine_);
}

void CodeEvents::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  std::erase_if(lostPredicates_, [](const LostPredicate& lost) {
    return llvm::any_of(lost.bet.path, [](CodePosition position) { return position.version->isDying(); });
  });
}

void CodeEvents::freed(const CompiledCode& code) {
  record("free", *code.version, code.osrBci, {{"compile_id", code.compileId}, {"code_bytes", code.memory.size()}});
}

void CodeEvents::ended() {
  explainLostPredicates();
  log_.record("end", {});
}

} // namespace hunch::tiering
