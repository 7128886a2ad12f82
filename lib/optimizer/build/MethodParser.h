#pragma once

#include "bytecode/Instruction.h"
#include "optimizer/build/BlockMap.h"
#include "optimizer/build/Builder.h"
#include "optimizer/build/InliningPolicy.h"
#include "runtime/linking/Resolution.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>
#include <utility>

namespace hunch::optimizer {

/// Translates one method to SSA by abstract interpretation. A method that is inlined gets a parser of its own, which
/// appends to the same graph. The members are defined by topic, in the Parse*.cpp files.
class MethodParser {
public:
  /// `frequency` is how often the method runs for each run of the compilation's root.
  MethodParser(Builder& builder, runtime::MethodVersion& version, MethodParser* caller, double frequency);

  /// Builds the whole graph, with this method as its root.
  void parseRoot();

private:
  friend class CallSite;

  using Node = ir::Node;
  using Nodes = llvm::ArrayRef<Node*>;
  using SpeculationKind = runtime::SpeculationKind;
  /// The locals, then the operand stack. Null in a dead slot and in the second of a pair.
  using Slots = std::vector<Node*>;

  /// A path that has stopped at the end of a block, and waits to be merged with others.
  struct Edge {
    ir::Block* block;
    Slots slots;
  };

  struct Loop {
    ir::Block* head = nullptr;
    Slots phis;
  };

  // Control flow.
  /// Returns the result, if there is one. The builder has no block afterwards if the method never returns.
  Node* parseBody(Nodes arguments);
  void parseOsrEntry();
  void parseBlocks();
  void parseBlock(uint32_t block);
  /// Parses from `start` until the path ends or has reached `end`.
  void parseInstructions(uint32_t start, uint32_t end);
  void openLoop(uint32_t block);
  void jumpTo(uint32_t bci);
  Edge leave(Slots slots) { return {std::exchange(builder_.block, nullptr), std::move(slots)}; }
  /// Goes on in a block that the edges lead to, and returns their slots joined.
  Slots merge(std::vector<Edge> edges);
  void parseBranch();
  bool mayTestCounter(const Node& condition) const;
  /// The profile that all the method's callers share.
  const profile::ProfileSnapshot& sharedProfile() const { return builder_.profileOf(method_.main); }
  Test parseCondition();
  Test compareInts(bytecode::Opcode unaryOpcode, Node* left, Node* right);
  void parseSwitch();
  void parseReturn();

  // Frames.
  void push(Node* value);
  Node* pop(unsigned slots = 1);
  Node* pop(ir::BasicType type) { return pop(bytecode::slotCount(type)); }
  Slots liveSlots(uint32_t bci, size_t depth) const;
  void restore(const Slots& slots);
  /// The state before the current instruction, or after it has popped its operands.
  Node* frameState(runtime::ResumeMode mode);
  Node* newFrame(Slots slots, Node* lockedObject, runtime::ResumeMode mode);
  /// Records a fact about an object in every slot that holds it, and returns it with the fact.
  Node* learn(Node* object, ir::Stamp stamp);

  // Instructions.
  void parseInstruction();
  void parseArithmetic();
  void duplicate(unsigned slots, unsigned skipped);
  void parseConstant();
  void parseFieldAccess();
  Node* loadField(const runtime::Field& field, Node* object);
  /// Null unless the field's value is a constant.
  Node* foldField(const runtime::Field& field, Node* object);
  Node* checkIndex(Node* array, Node* index);
  void parseElementLoad(ir::BasicType type);
  Node* loadElement(ir::BasicType type, Node* array, Node* index);
  void parseElementStore(ir::BasicType type);
  void checkStore(Node* array, Node* value);
  void parseNew();
  Node* newInstance(runtime::Class& type);
  /// The length is not negative.
  Node* newArray(runtime::Class& type, Node* length);
  Node* allocate(ir::Op op, runtime::Class& type, Nodes inputs);
  Node* noteOrigin(Node* node);
  /// Whether an allocation of this size may do without a safepoint. Counts it, if so.
  bool mayDeferCollection(size_t bytes);
  void parseNewArray();
  void parseTypeTest();
  /// Bets that the object is of the one class that has been seen here, if there is one.
  Node* betOnProfiledType(Node* object);
  void parseMonitor();

  // Bets, checks and exceptions.
  bool mayBet(SpeculationKind kind) const;
  runtime::Speculation betHere(SpeculationKind kind) const;
  uint32_t recordBet(SpeculationKind kind, std::string evidence = {}, std::string_view label = {});
  void assume(SpeculationKind kind, const runtime::Assumption& assumption, std::string evidence, std::string breach,
              std::string_view label = {});
  void guard(Test test, SpeculationKind kind, std::string evidence = {}, std::string_view label = {});
  /// Ends the path with a trap and returns true, unless that bet has been lost before.
  bool trap(SpeculationKind kind, std::string evidence = {});
  /// Makes sure of `test`: by a guard, or else by a branch to `fail`, which ends with a call of `raise`.
  void require(Test test, SpeculationKind kind, llvm::function_ref<void()> fail);
  Node* requireNonNull(Node* object);
  /// Returns false if the path has ended.
  bool requireInitialized(runtime::Class& type);
  /// Gives a node that may throw its state and its way to the handlers, and appends it.
  Node* emitThrowing(Node* node, runtime::ResumeMode mode);
  void routeExceptions(Node* node);
  Node* callRuntime(const runtime::SlowPath& slowPath, ir::Type result, Nodes arguments);
  /// As callRuntime, with the method and the bci as the first arguments.
  Node* callLinker(const runtime::SlowPath& slowPath, ir::Type result, Nodes arguments = {});
  void raise(const runtime::SlowPath& slowPath, Nodes arguments = {});
  /// Whether an exception at this instruction concerns a handler or a lock, here or in a caller.
  bool handlesExceptions() const;
  /// Whether an exception of that class goes from here to a handler that never looks at it.
  bool ignoresException(const runtime::Class& type) const;
  /// Ends the path by sending the exception to a handler or out of the method.
  void dispatchException(Node* exception);
  void dispatchThroughRuntime(Node* exception);
  void enterHandler(uint32_t bci, Node* exception);
  Node* catchException();
  /// Goes on where exceptions leave the method, with its lock released. Returns the exception, or null if none does.
  Node* mergeUnwinding();
  void lockForMethod(Nodes arguments);
  void unlockForMethod();

  // Calls.
  void parseCall();
  /// Each of these returns the result, if there is one and the path goes on.
  Node* call(const runtime::ResolvedCall& resolved, Nodes arguments);
  Node* callVirtually(const runtime::ResolvedCall& resolved, Nodes arguments);
  /// `share` is the part of this instruction's calls that go to `target`.
  Node* callExactly(runtime::Method& target, Nodes arguments, double share = 1);
  Node* invoke(Node* target, runtime::MethodVersion* known, Nodes arguments);
  Node* inlineCall(runtime::MethodVersion& target, Nodes arguments, double frequency);
  /// The copy of `target` that has this call's profile, or `target`.
  runtime::MethodVersion& profiledFor(runtime::Method& target);
  CallSiteFacts describeCall(const runtime::MethodVersion& target, Nodes arguments, double share) const;

  // Receivers.
  /// A way out of a call, which is taken if the receiver is of `type`, or else if it selects `target`.
  struct ReceiverCase {
    runtime::Class* type;
    runtime::Method* target;
    uint64_t count;
  };
  struct ReceiverCases {
    llvm::SmallVector<ReceiverCase, 4> cases;
    uint64_t total = 0;
    /// That there is no other case. Without this, the others take a virtual call.
    std::optional<SpeculationKind> bet;
    std::string evidence;
  };
  /// `tested` is the required interface, or a type that stands for it.
  void checkInterface(const runtime::ResolvedCall& resolved, Node* receiver, runtime::Class* tested);
  Node* dispatch(const runtime::ResolvedCall& resolved, Node* receiver);
  /// Null if the call would not link with such a receiver.
  static runtime::Method* selectFor(const runtime::ResolvedCall& resolved, const runtime::Class& receiver);
  /// Null unless the loaded classes leave one target. Checks and refines the receiver.
  runtime::Method* findOnlyTarget(const runtime::ResolvedCall& resolved, Node*& receiver);
  ReceiverCases chooseCases(const runtime::ResolvedCall& resolved, const ir::Stamp& receiver) const;
  Node* callByCases(const runtime::ResolvedCall& resolved, Nodes arguments, const ReceiverCases& choice);

  // Intrinsics.
  /// Nothing if the method is better treated as any other. Otherwise the result, as for a call.
  std::optional<Node*> expandIntrinsic(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments);
  Node* expandRawAccess(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments);
  /// Whether a handler in force here names the error that a fault in a mapped file throws.
  bool catchesAccessFaults() const;
  /// Throws that error if the access just made has faulted.
  void checkAccess();
  Node* expandRootConstructor(runtime::Method& target, Node* object);
  Node* expandAttempt(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments);
  Node* expandArrayCopy(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments);
  /// Takes the arguments of an `arraycopy` that cannot fail.
  Node* copyElements(Nodes arguments);
  Node* expandLeaf(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments);
  Node* expandIdentityHash(Node* object);
  std::optional<Node*> expandBox(runtime::Class& type, Node* value);
  std::optional<Node*> expandClone(Node* object);
  Node* expandNewArray(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments);
  /// Expands the cases that an intrinsic covers, and leaves the others to the method itself, on the bet that there are
  /// none if they are `rare`.
  Node* expandOrCall(Test isCovered, runtime::Method& target, Nodes arguments, llvm::function_ref<Node*()> expand,
                     bool rare = true);

  // The primitives of hunch.Speculation.
  /// Pushes the result and returns true, unless the method is better called as any other.
  bool parsePrimitive(runtime::Method& primitive, Nodes arguments);
  std::string labelIn(Node* string) const;
  bool parseCheckedArithmetic(runtime::Primitive primitive, Nodes arguments);
  bool parseAssumption(Node* guestAssumption);
  /// Null unless the arguments are constants for which the result is known.
  Node* foldPureCall(runtime::Method& pure, Nodes arguments);
  /// A value or a class that a promotion has met. Null has neither.
  struct PromotedCase {
    Node* constant;
    runtime::Class* type;
    uint64_t count;
  };
  struct Promotion {
    llvm::SmallVector<PromotedCase, 4> cases;
    uint64_t misses = 0;
    std::string evidence;
  };
  Promotion readPromotion(runtime::Method& primitive, const Node* value);
  void parsePromotion(runtime::Method& primitive, Nodes arguments);
  /// Where the code that is repeated for each case of a promotion ends.
  uint32_t endOfSpecialization() const;
  Test matches(Node* value, const PromotedCase& expected);
  Node* specialize(Node* value, const PromotedCase& known);

  const bytecode::ConstantPool& pool() const { return method_.holder->file->pool; }
  uint32_t bci() const { return instruction_.bci; }

  Builder& builder_;
  ir::Graph& graph_;
  const Flags& flags_;
  runtime::MethodVersion& version_;
  runtime::Method& method_;
  const bytecode::Code& code_;
  const bytecode::MethodFlow& flow_;
  const profile::ProfileSnapshot& profile_;
  MethodParser* caller_;
  double frequency_;
  Node* callerState_;
  BlockMap blocks_;

  std::vector<std::vector<Edge>> incoming_;         ///< By block.
  std::set<std::pair<uint32_t, uint32_t>> pending_; ///< The rank and the index of each block with incoming edges.
  std::vector<Loop> loops_;                         ///< By block.
  std::vector<Edge> returns_;                       ///< Their one slot is the result.
  std::vector<Edge> unwinding_;                     ///< Their one slot is the exception.

  uint32_t block_ = 0;
  bytecode::Instruction instruction_;
  /// Popping leaves a value in place, so that the state before the instruction can be built until it pushes.
  Slots slots_;
  size_t depth_ = 0;
  size_t depthBefore_ = 0;
  Node* stateBefore_ = nullptr;
  Node* lockedObject_ = nullptr;
  Node* objectWithFinalFields_ = nullptr;
};

} // namespace hunch::optimizer
