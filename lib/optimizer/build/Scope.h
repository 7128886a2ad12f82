#pragma once

#include "bytecode/ClassFile.h"
#include "bytecode/Code.h"
#include "optimizer/build/AbstractFrame.h"
#include "optimizer/build/BlockQueue.h"

namespace hunch::optimizer {

class DispatchLoop;

/// Where a tail call can go to start a method again. See TailLoops.
struct TailLoop {
  ir::Block* head = nullptr;
  llvm::SmallVector<ir::Node*> arguments; ///< As the body sees them: phis of the head, for those that change.
};

/// One method on its way into the graph: the root of the compilation, or a call that is being inlined.
///
/// It holds where the translation has got to. The work is done by the other types under this folder, each of which is
/// made for a scope when it is needed: BytecodeWalker, Bets, Checks, Exceptions, CallEmitter, Allocator and Inliner.
class Scope {
public:
  /// `frequency` is how often the method runs for each run of the compilation's root.
  Scope(Builder& builder, runtime::MethodVersion& version, Scope* caller, double frequency);

  Builder& builder;
  ir::Graph& graph;
  View& view;
  const Flags& flags;

  /// The version that is called. In its dispatch loop, the walk goes on in those of the guest's positions.
  runtime::MethodVersion& whole;
  runtime::Method& method;
  const runtime::MethodBody& body;
  Scope* const caller;
  /// Whether it was inlined at a tail call. The caller then has no frame in its states.
  const bool replacesCaller;
  /// Whether it is a part of an interpreter that is being folded over a guest's code.
  const bool isInGuest;
  /// Whether its calls of `mergePoint` end their paths.
  const bool followsGuest;
  /// How often the current version runs for each run of the compilation's root.
  double frequency;
  /// The origin of the call that is being inlined, or 0.
  const uint32_t callOrigin;

  AbstractFrame frame;
  BlockQueue blocks;
  std::vector<Edge> returns;   ///< Their one slot is the result.
  std::vector<Edge> unwinding; ///< The paths on which an exception leaves the method. It is their one slot.
  /// The receiver, in the constructor of a class with final fields.
  ir::Node* objectToPublish = nullptr;

  /// Of the latest invoke that was translated.
  bool isAtTailCall = false;
  TailLoop tailLoop;
  /// While one is being walked.
  DispatchLoop* dispatchLoop = nullptr;

  runtime::MethodVersion& version() const { return *frame.version; }
  const profile::ProfileSnapshot& profile() const { return *profile_; }
  void switchTo(runtime::MethodVersion& version);
  /// Whether the main version's profile must agree before a path counts as never taken.
  bool heedsSharedProfile() const { return version().isForCall() && !version().isInGuest; }

  const bytecode::Instruction& instruction() const { return frame.instruction(); }
  uint32_t bci() const { return instruction().bci; }
  runtime::CodePosition position() const { return {frame.version, bci(), frame.guestLine}; }
  InliningPath path() const;
  /// What holds of the arguments of any call.
  llvm::SmallVector<ir::Stamp> declaredStamps() const;
  /// The frames that wait for the current invoke. Null if it replaces the last of them.
  ir::Node* stateDuringCall();
  const bytecode::ConstantPool& pool() const { return method.revision->file->pool; }
  /// The profile of the method's main version, which all its callers share.
  const profile::ProfileSnapshot& sharedProfile() const { return view.profiles.of(method.main); }

  void jumpTo(uint32_t target) { blocks.jumpTo(target, frame.liveSlots(target)); }
  /// Moves on to an instruction, and makes it the origin of the nodes that follow.
  void begin(const bytecode::Instruction& next);

private:
  const profile::ProfileSnapshot* profile_;
  /// The size of the graph when the latest origin was made.
  size_t nodesAtOrigin_ = SIZE_MAX;
};

} // namespace hunch::optimizer
