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
using runtime::MethodVersion;

std::span<Count> casesAt(MethodVersion& version, uint32_t bci) {
  return {&MethodProfile::of(version).liveAt<Count>(bci), bytecode::SwitchTable(version.code().bytes, bci).size() + 1};
}

void captureClasses(const TypeCounts& counts, unsigned rows, SavedSite& site) {
  site.others = counts.others;
  site.nulls = counts.nulls;
  for (unsigned row = 0; row < rows && counts.classIn(row) != 0; ++row) {
    const std::string name = savedNameOf(*reinterpret_cast<runtime::Class*>(uintptr_t{counts.classIn(row)}));
    // Two loaders may each have a class of one name.
    if (std::ranges::count(site.classes, name, [](const auto& each) { return each.first; }) != 0)
      site.others += counts.countIn(row);
    else
      site.classes.emplace_back(name, counts.countIn(row));
  }
}

/// Returns whether the instruction has run.
bool captureCounts(MethodVersion& version, Opcode opcode, SavedSite& site) {
  MethodProfile& profile = MethodProfile::of(version);
  if (recordsTypes(opcode)) {
    captureClasses(profile.liveAt<TypeCounts>(site.bci), profile.typeRows, site);
  } else if (bytecode::isConditionalBranch(opcode)) {
    site.branch = profile.liveAt<BranchCounts>(site.bci);
  } else if (bytecode::isInvoke(opcode)) {
    site.calls = profile.liveAt<Count>(site.bci).value;
  } else if (const auto cases = casesAt(version, site.bci); std::ranges::any_of(cases, &Count::value)) {
    for (const Count count : cases) site.cases.push_back(count.value);
  }
  return site.branch.taken + site.branch.notTaken + site.calls + site.nulls + site.classes.size() + site.cases.size() !=
         0;
}

} // namespace

std::optional<Opcode> profiledOpcodeAt(MethodVersion& version, uint32_t bci) {
  if (MethodProfile::of(version.whole()).offsetAt(bci) == 0) return std::nullopt;
  return Opcode{version.code().bytes[bci]};
}

SavedMethod capture(MethodVersion& version, const std::function<Outcome(MethodVersion&)>& outcomeOf) {
  MethodProfile& profile = MethodProfile::of(version);
  const std::span<const uint8_t> code = version.code().bytes;
  const runtime::Method& method = *version.method;
  const runtime::Sharing sharing = !version.isForCall() ? method.sharing.load() : runtime::Sharing::None;
  SavedMethod saved{savedNameOf(method),       toStandardUtf8(method.descriptor), code.size(),
                    profile.invocations.count, profile.backEdges.count,           sharing,
                    outcomeOf(version)};
  const auto traps = profile.traps();
  auto trap = traps.begin();
  for (uint32_t bci = 0; bci < code.size(); bci = bytecode::decode(code, bci).next()) {
    SavedSite site{bci};
    // Those two tell only that a compilation came early in this one run.
    for (; trap != traps.end() && trap->first <= bci; ++trap)
      if (trap->second != TrapReason::Unloaded && trap->second != TrapReason::Uninitialized)
        site.traps.push_back(trap->second);
    const std::optional<Opcode> opcode = profiledOpcodeAt(version, bci);
    const bool hasRun = opcode && captureCounts(version, *opcode, site);
    if (!hasRun && site.traps.empty()) continue;
    site.line = version.code().lineAt(bci);
    if (opcode && bytecode::isInvoke(*opcode))
      for (const ContextLink* link = profile.linksAt(bci); link; link = link->next)
        if (link->own) site.copies.push_back(capture(*link->own, outcomeOf));
    saved.sites.push_back(std::move(site));
  }
  return saved;
}

bool describes(const SavedMethod& saved, const runtime::Method& method) {
  return method.code() && (saved.bytes == 0 || saved.bytes == method.code()->bytes.size()) &&
         saved.descriptor == toStandardUtf8(method.descriptor) && saved.name == savedNameOf(method);
}

void addCounts(MethodVersion& version, const SavedMethod& saved) {
  MethodProfile& profile = MethodProfile::of(version);
  profile.invocations.count += saved.invocations;
  profile.backEdges.count += saved.backEdges;
  for (const SavedSite& site : saved.sites) {
    for (const TrapReason reason : site.traps) profile.recordTrap(site.bci, reason);
    const std::optional<Opcode> opcode = profiledOpcodeAt(version, site.bci);
    if (!opcode) continue;
    if (recordsTypes(*opcode)) {
      profile.liveAt<TypeCounts>(site.bci).others += site.others;
      profile.liveAt<TypeCounts>(site.bci).nulls += site.nulls;
    } else if (bytecode::isConditionalBranch(*opcode)) {
      profile.liveAt<BranchCounts>(site.bci).taken += site.branch.taken;
      profile.liveAt<BranchCounts>(site.bci).notTaken += site.branch.notTaken;
    } else if (bytecode::isInvoke(*opcode)) {
      profile.liveAt<Count>(site.bci).value += site.calls;
    } else if (const std::span<Count> cases = casesAt(version, site.bci); cases.size() == site.cases.size()) {
      for (size_t i = 0; i < cases.size(); ++i) cases[i].value += site.cases[i];
    }
  }
}

void addClassCount(MethodVersion& version, uint32_t bci, const runtime::Class& type, uint64_t count) {
  const std::optional<Opcode> opcode = profiledOpcodeAt(version, bci);
  const bool hasInstances = type.isArray() || (!type.isPrimitive() && !type.isInterface() && !type.flags.isAbstract());
  if (opcode && recordsTypes(*opcode) && hasInstances && count != 0)
    MethodProfile::of(version).liveAt<TypeCounts>(bci).record(type, MethodProfile::of(version).typeRows, count);
}

} // namespace hunch::profile
