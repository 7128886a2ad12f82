#include "profile/Transfer.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "runtime/classes/Class.h"
#include "support/files/JsonText.h"

namespace hunch::profile {

namespace {

using bytecode::Opcode;
using runtime::Method;

std::span<Count> casesAt(Method& method, uint32_t bci) {
  return {&MethodProfile::of(method).liveAt<Count>(bci), bytecode::SwitchTable(method.code->bytes, bci).size() + 1};
}

void captureClasses(const TypeCounts& counts, SavedSite& site) {
  site.others = counts.others;
  site.nulls = counts.nulls;
  for (unsigned row = 0; row < TypeCounts::kRows && counts.classes[row] != 0; ++row) {
    const std::string name = savedNameOf(*reinterpret_cast<runtime::Class*>(uintptr_t{counts.classes[row]}));
    // Two loaders may each have a class of one name.
    if (std::ranges::count(site.classes, name, [](const auto& each) { return each.first; }) != 0)
      site.others += counts.counts[row];
    else
      site.classes.emplace_back(name, counts.counts[row]);
  }
}

/// Returns whether the instruction has run.
bool captureCounts(Method& method, Opcode opcode, SavedSite& site) {
  MethodProfile& profile = MethodProfile::of(method);
  if (recordsTypes(opcode)) {
    captureClasses(profile.liveAt<TypeCounts>(site.bci), site);
  } else if (bytecode::isConditionalBranch(opcode)) {
    site.branch = profile.liveAt<BranchCounts>(site.bci);
  } else if (bytecode::isInvoke(opcode)) {
    site.calls = profile.liveAt<Count>(site.bci).value;
  } else if (const auto cases = casesAt(method, site.bci); std::ranges::any_of(cases, &Count::value)) {
    for (const Count count : cases) site.cases.push_back(count.value);
  }
  return site.branch.taken + site.branch.notTaken + site.calls + site.nulls + site.classes.size() + site.cases.size() !=
         0;
}

} // namespace

std::optional<Opcode> profiledOpcodeAt(Method& method, uint32_t bci) {
  if (MethodProfile::of(method).offsetAt(bci) == 0) return std::nullopt;
  return Opcode{method.code->bytes[bci]};
}

SavedMethod capture(Method& method, const std::function<Outcome(Method&)>& outcomeOf) {
  MethodProfile& profile = MethodProfile::of(method);
  const std::span<const uint8_t> code = method.code->bytes;
  SavedMethod saved{savedNameOf(method),       toStandardUtf8(method.descriptor), code.size(),
                    profile.invocations.count, profile.backEdges.count,           method.sharing,
                    outcomeOf(method)};
  const auto traps = profile.traps();
  auto trap = traps.begin();
  for (uint32_t bci = 0; bci < code.size(); bci = bytecode::decode(code, bci).next()) {
    SavedSite site{bci};
    // Those two tell only that a compilation came early in this one run.
    for (; trap != traps.end() && trap->first <= bci; ++trap)
      if (trap->second != TrapReason::Unloaded && trap->second != TrapReason::Uninitialized)
        site.traps.push_back(trap->second);
    const std::optional<Opcode> opcode = profiledOpcodeAt(method, bci);
    const bool hasRun = opcode && captureCounts(method, *opcode, site);
    if (!hasRun && site.traps.empty()) continue;
    site.line = method.code->lineAt(bci);
    if (opcode && bytecode::isInvoke(*opcode))
      for (const ContextLink* link = profile.linksAt(bci); link; link = link->next)
        if (link->copy) site.copies.push_back(capture(*link->copy, outcomeOf));
    saved.sites.push_back(std::move(site));
  }
  return saved;
}

bool describes(const SavedMethod& saved, const Method& method) {
  return method.code && (saved.bytes == 0 || saved.bytes == method.code->bytes.size()) &&
         saved.descriptor == toStandardUtf8(method.descriptor) && saved.name == savedNameOf(method);
}

void addCounts(Method& method, const SavedMethod& saved) {
  MethodProfile& profile = MethodProfile::of(method);
  profile.invocations.count += saved.invocations;
  profile.backEdges.count += saved.backEdges;
  for (const SavedSite& site : saved.sites) {
    for (const TrapReason reason : site.traps) profile.recordTrap(site.bci, reason);
    const std::optional<Opcode> opcode = profiledOpcodeAt(method, site.bci);
    if (!opcode) continue;
    if (recordsTypes(*opcode)) {
      profile.liveAt<TypeCounts>(site.bci).others += site.others;
      profile.liveAt<TypeCounts>(site.bci).nulls += site.nulls;
    } else if (bytecode::isConditionalBranch(*opcode)) {
      profile.liveAt<BranchCounts>(site.bci).taken += site.branch.taken;
      profile.liveAt<BranchCounts>(site.bci).notTaken += site.branch.notTaken;
    } else if (bytecode::isInvoke(*opcode)) {
      profile.liveAt<Count>(site.bci).value += site.calls;
    } else if (const std::span<Count> cases = casesAt(method, site.bci); cases.size() == site.cases.size()) {
      for (size_t i = 0; i < cases.size(); ++i) cases[i].value += site.cases[i];
    }
  }
}

void addClassCount(Method& method, uint32_t bci, const runtime::Class& type, uint64_t count) {
  const std::optional<Opcode> opcode = profiledOpcodeAt(method, bci);
  const bool hasInstances = type.isArray() || (!type.isPrimitive() && !type.isInterface() && !type.flags.isAbstract());
  if (opcode && recordsTypes(*opcode) && hasInstances && count != 0)
    MethodProfile::of(method).liveAt<TypeCounts>(bci).record(type, count);
}

} // namespace hunch::profile
