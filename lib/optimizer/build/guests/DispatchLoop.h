#pragma once

#include "optimizer/build/Scope.h"
#include "optimizer/build/guests/GuestFlow.h"

namespace hunch::optimizer {

/// Turns the dispatch loop of an interpreter into the control flow of its guest:
///
///     while (true) {                                    0: r[0] = 1
///         pc = mergePoint(pc);               =>         3: if (!(r[0] < r[1])) goto 9
///         switch (code[pc]) { ... }                     6: r[0] += 2; goto 3
///     }                                                 9: return r[0]
///
/// A path ends when it comes to a merge point. The first to come with a value of `pc` makes a *position*, from which
/// the bytecode is walked anew with that constant. Later paths only join it, and GuestFlow lays the edges at the end.
///
/// A position is walked before all the paths to it are known. It takes each constant of the first path to hold for the
/// others too, as a stack pointer does. Where one turns out not to, the graph is built again with a phi for that slot.
class DispatchLoop {
public:
  /// From here on, the scope's merge points come to `arrive`.
  explicit DispatchLoop(Scope& scope);
  DispatchLoop(const DispatchLoop&) = delete;
  DispatchLoop& operator=(const DispatchLoop&) = delete;
  ~DispatchLoop() { scope_.dispatchLoop = nullptr; }

  /// Ends the path at the current instruction, a merge point. The frame still has its operands.
  void arrive();
  /// Ends the path at a merge point that cannot be folded.
  void giveUp();
  /// Call it once the code ahead of the first merge points has been walked. Walks all the rest.
  void walkPositions();

private:
  void arriveAtEach(ir::Node* pc, const std::set<int32_t>& values);
  void arriveThroughTable(ir::Node* pc);
  void arriveAt(ir::Node* pc, int32_t value);
  void findInvariants();
  void admit(GuestFlow::Jump& jump, uint32_t bci);
  void walk(GuestFlow::Position& position);
  /// Returns whether the failure is the compilation's own, and not that of a callee which can stay a call.
  bool fail();

  Scope& scope_;
  const double wholeFrequency_;
  GuestFlow flow_;
  std::map<std::pair<uint32_t, int32_t>, GuestFlow::Position*> byKey_;
  /// Null ahead of the first merge points.
  GuestFlow::Position* current_ = nullptr;
  /// Those that have not been admitted yet, each with the bci of its merge point.
  std::vector<std::pair<GuestFlow::Jump, uint32_t>> arrivals_;
  /// What the code ahead of the loop has computed for all of it, by the unrefined value.
  llvm::DenseMap<const ir::Node*, ir::Node*> invariants_;
  bool hasFailed_ = false;
};

} // namespace hunch::optimizer
