#include "baseline/x86_64/Profiler.h"

#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "support/Flags.h"

namespace hunch::baseline {

using profile::HeatCounter;
using profile::TypeCounts;

void Profiler::tick(bool isBackEdge, llvm::function_ref<Label()> overflow) {
  if (unit.tier == 1) return;
  const profile::MethodProfile& profile = unit.root.profile;
  const HeatCounter& counter = unit.tier == 2
                                   ? (isBackEdge ? profile.unprofiledBackEdges : profile.unprofiledInvocations)
                                   : (isBackEdge ? profile.backEdges : profile.invocations);
  masm.mov(rax, qword[at(&counter.count)]);
  masm.inc(rax);
  masm.mov(qword[at(&counter.count)], rax);
  masm.cmp(rax, qword[at(&counter.reportAt)]);
  masm.jump(Condition::AboveOrEqual, overflow());
}

/// The interpreter makes the report, by its own counters. It counts a call that it is handed, but not a back edge.
void Profiler::askForReport(bool isBackEdge) {
  const HeatCounter& counter = isBackEdge ? unit.root.profile.backEdges : unit.root.profile.invocations;
  if (unit.tier == 2) masm.mov(qword[at(&counter.reportAt)], 0);
  if (unit.tier == 3 && !isBackEdge) masm.dec(qword[at(&counter.count)]);
}

Xbyak::RegExp Profiler::counters() const {
  return at(&unit.scope->profile) + unit.scope->profile.offsetAt(unit.instruction().bci);
}

void Profiler::count(size_t offset) {
  if (unit.tier == 3) masm.inc(qword[counters() + offset]);
}

bool Profiler::selectForContext(const Method* known) {
  const bool isObserved = known && known->sharing == runtime::Sharing::Observed;
  if (unit.tier == 1 || (!isObserved && (!unit.flags.UseContextProfiles || (known && !known->code())))) return false;
  if (known) masm.mov(eax, addressOf(known));
  const profile::ContextLinks& links = unit.root.profile.linksAt(unit.instruction().bci);
  const Label done = masm.newLabel();
  const Label search = masm.outOfLine(done, [&] {
    frame.aroundCall([&] {
      masm.mov(edi, addressOf(&unit.root.version));
      masm.mov(esi, unit.instruction().bci);
      masm.mov(edx, eax);
      masm.mov(ecx, addressOf(&links));
      masm.mov(rax, reinterpret_cast<uintptr_t>(&profile::selectForContext));
      masm.call(rax);
    });
  });
  const Label tryFirstLink = masm.outOfLine(done, [&] {
    masm.mov(rcx, qword[at(&links)]);
    masm.test(ecx, ecx);
    masm.jump(Condition::Equal, search);
    masm.cmp(rax, qword[rcx + offsetof(profile::ContextLink, callee)]);
    masm.jump(Condition::NotEqual, search);
    masm.mov(rax, qword[rcx + offsetof(profile::ContextLink, target)]);
  });
  if (unit.root.version.isForCall() || (unit.root.version.isInGuest && unit.tier == 3)) {
    masm.jump(tryFirstLink);
  } else {
    // Tier 2 does not count its calls, so it could never tell that one is warm.
    const runtime::Sharing least = unit.tier == 2 ? runtime::Sharing::Loop : runtime::Sharing::Call;
    masm.cmp(byte[rax + offsetof(Method, sharing)], static_cast<uint8_t>(least));
    masm.jump(Condition::AboveOrEqual, tryFirstLink);
  }
  masm.bind(done);
  return true;
}

void Profiler::recordType(const Reg64& object) {
  if (unit.tier != 3) return;
  const Xbyak::RegExp counts = counters();
  const Label done = masm.newLabel();
  unit.emitter().move(variableIn(rax, Variable::Kind::Word), codegen::classOf(referenceIn(object)));
  masm.cmp(eax, dword[counts + offsetof(TypeCounts, classes)]);
  masm.jump(Condition::NotEqual, masm.outOfLine(done, [&] {
    masm.mov(ecx, counts.getDisp());
    masm.callOutside(unit.routines.recordType);
  }));
  masm.inc(qword[counts + offsetof(TypeCounts, counts)]);
  masm.bind(done);
}

} // namespace hunch::baseline
