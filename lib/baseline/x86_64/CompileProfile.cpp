// What tiers 2 and 3 add to tier 1.
#include "baseline/x86_64/MethodCompiler.h"
#include "profile/MethodProfile.h"

namespace hunch::baseline {

using profile::HeatCounter;
using profile::TypeCounts;

void MethodCompiler::tick(bool isBackEdge, llvm::function_ref<Label()> overflow) {
  if (tier_ == 1) return;
  const profile::MethodProfile& profile = root_.profile;
  const HeatCounter& counter = tier_ == 2 ? (isBackEdge ? profile.unprofiledBackEdges : profile.unprofiledInvocations)
                                          : (isBackEdge ? profile.backEdges : profile.invocations);
  mov(rax, qword[at(&counter.count)]);
  inc(rax);
  mov(qword[at(&counter.count)], rax);
  cmp(rax, qword[at(&counter.reportAt)]);
  jump(Condition::AboveOrEqual, overflow());
}

/// The interpreter makes the report, by its own counters. It counts a call that it is handed, but not a back edge.
void MethodCompiler::askForReport(bool isBackEdge) {
  const HeatCounter& counter = isBackEdge ? root_.profile.backEdges : root_.profile.invocations;
  if (tier_ == 2) mov(qword[at(&counter.reportAt)], 0);
  if (tier_ == 3 && !isBackEdge) dec(qword[at(&counter.count)]);
}

Xbyak::RegExp MethodCompiler::counters() const {
  return at(&scope_->profile) + scope_->profile.offsetAt(instruction().bci);
}

void MethodCompiler::count(size_t offset) {
  if (tier_ == 3) inc(qword[counters() + offset]);
}

void MethodCompiler::recordType(const Reg64& object) {
  if (tier_ != 3) return;
  const Xbyak::RegExp counts = counters();
  const Label done = newLabel();
  mov(eax, classIn(object));
  cmp(eax, dword[counts + offsetof(TypeCounts, classes)]);
  jump(Condition::NotEqual, outOfLine(done, [&] {
         mov(ecx, counts.getDisp());
         callOutside(routines_.recordType);
       }));
  inc(qword[counts + offsetof(TypeCounts, counts)]);
  bind(done);
}

} // namespace hunch::baseline
