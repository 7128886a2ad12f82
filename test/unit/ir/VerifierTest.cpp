#include "ir/Verifier.h"

#include "../runtime/RuntimeFixture.h"
#include "ir/Graph.h"

#include <gmock/gmock.h>

namespace hunch::ir {
namespace {

using testing::HasSubstr;

/// Each test breaks one thing in this good graph:
///
///     entry: x = parameter; test = less x, 0; guard test; branch test
///     left:  sum = add x, 1; jump
///     right: jump
///     join:  phi = phi sum, x; return phi
class VerifierTest : public runtime::RuntimeTest {
protected:
  void SetUp() override {
    boot(".class T\n.method static m(I)I\niload_0\nireturn\n.end");
    runtime::Class& type = load("T");
    ASSERT_TRUE(runtime::linkClass(thread(), type));
    graph = std::make_unique<Graph>(type.findMethod("m", "(I)I")->main, std::nullopt);
    graph->speculations.push_back({runtime::SpeculationKind::PrunedBranch, {{&graph->version, 0}}});
    entry = graph->entry();
    left = graph->newBlock();
    right = graph->newBlock();
    join = graph->newBlock();

    x = append(entry, Op::Parameter, Type::Int);
    test = append(entry, Op::Less, Type::Bool, {x, graph->intConstant(0)});
    frame = graph->newNode(Op::Frame, Type::State, {x, nullptr}, ResumePoint{{&graph->version, 0}});
    guard = append(entry, Op::Guard, Type::Void, {test});
    guard->state = frame;
    guard->speculation = 0;
    append(entry, Op::Branch, Type::Void, {test});
    entry->weights = {1, 1};

    sum = append(left, Op::Add, Type::Int, {x, graph->intConstant(1)});
    for (Block* arm : {left, right}) {
      entry->addSuccessor(arm);
      append(arm, Op::Jump, Type::Void);
      arm->addSuccessor(join);
    }
    phi = graph->newPhi(join, Type::Int, {sum, x});
    append(join, Op::Return, Type::Void, {phi});
  }

  Node* append(Block* block, Op op, Type result, llvm::ArrayRef<Node*> inputs = {}) const {
    block->append(graph->newNode(op, result, inputs, blankPayloadOf(op)));
    return block->nodes.back();
  }

  /// Makes the guard's frame hold the lock of a virtual object, and returns the object.
  Node* lockVirtual() const { return frame->inputs.back() = graph->newNode(Op::Virtual, Type::Ref); }

  void describe(llvm::ArrayRef<Node*> objectAndFields) const {
    guard->state =
        graph->newNode(Op::Snapshot, Type::State, {graph->newNode(Op::Contents, Type::State, objectAndFields)});
    guard->state->state = frame;
  }

  std::string problem() const {
    const Expected<void> verdict = verify(*graph);
    return verdict ? "" : verdict.error().message;
  }

  std::unique_ptr<Graph> graph;
  Block* entry = nullptr;
  Block* left = nullptr;
  Block* right = nullptr;
  Block* join = nullptr;
  Node* x = nullptr;
  Node* test = nullptr;
  Node* frame = nullptr;
  Node* guard = nullptr;
  Node* sum = nullptr;
  Node* phi = nullptr;
};

TEST_F(VerifierTest, AcceptsAGoodGraph) { EXPECT_EQ(problem(), ""); }

TEST_F(VerifierTest, AcceptsAVirtualObjectThatHoldsItself) {
  Node* object = lockVirtual();
  describe({object, object, x});
  EXPECT_EQ(problem(), "");
}

TEST_F(VerifierTest, ABlockNeedsATerminator) {
  left->nodes.pop_back();
  EXPECT_THAT(problem(), HasSubstr("b1: has no terminator"));
}

TEST_F(VerifierTest, ABlockHasOneTerminator) {
  left->insertBeforeTerminator(graph->newNode(Op::Jump, Type::Void));
  EXPECT_THAT(problem(), HasSubstr("b1: has a terminator before its end"));
}

TEST_F(VerifierTest, ANodeKnowsItsBlock) {
  sum->block = right;
  EXPECT_THAT(problem(), HasSubstr("b1: holds a misplaced node"));
}

TEST_F(VerifierTest, AFloatingNodeIsInNoBlock) {
  left->insertBeforeTerminator(graph->intConstant(7));
  EXPECT_THAT(problem(), HasSubstr("b1: holds a misplaced node"));
}

TEST_F(VerifierTest, AJumpHasOneSuccessor) {
  entry->terminator()->op = Op::Jump;
  EXPECT_THAT(problem(), HasSubstr("b0: has the wrong number of successors"));
}

TEST_F(VerifierTest, EachSuccessorHasAWeight) {
  entry->weights.pop_back();
  EXPECT_THAT(problem(), HasSubstr("b0: lacks a weight"));
}

TEST_F(VerifierTest, ASuccessorListsItsPredecessor) {
  join->removePredecessor(right);
  EXPECT_THAT(problem(), HasSubstr("b2: is not a predecessor of its successor"));
}

TEST_F(VerifierTest, APredecessorListsItsSuccessor) {
  join->predecessors.push_back(entry);
  EXPECT_THAT(problem(), HasSubstr("b3: is not a successor of its predecessor"));
}

TEST_F(VerifierTest, NoEdgeIsCritical) {
  entry->successors[1] = join;
  join->predecessors[1] = entry;
  std::erase(graph->blocks, right);
  EXPECT_THAT(problem(), HasSubstr("b0: has a critical edge"));
}

TEST_F(VerifierTest, AnOperationHasItsNumberOfInputs) {
  sum->inputs.pop_back();
  EXPECT_THAT(problem(), HasSubstr("(add) has the wrong number of inputs"));
}

TEST_F(VerifierTest, AnOperationHasItsPayload) {
  sum->payload = SlotIndex{1};
  EXPECT_THAT(problem(), HasSubstr("(add) has the payload of another operation"));
}

TEST_F(VerifierTest, ALowOperationIsInALoweredGraph) {
  left->insertBeforeTerminator(graph->newNode(Op::FrameAddress, Type::Long));
  EXPECT_THAT(problem(), HasSubstr("(frame_address) belongs in a lowered graph"));
}

TEST_F(VerifierTest, ALoweredGraphHasNoHighOperation) {
  graph->isLowered = true;
  EXPECT_THAT(problem(), HasSubstr("(guard) has not been lowered"));
}

TEST_F(VerifierTest, AnOperationHasItsTypesOfInputs) {
  sum->inputs[1] = graph->zero(Type::Long);
  EXPECT_THAT(problem(), HasSubstr("(add) has an input of the wrong type"));
}

TEST_F(VerifierTest, AReturnHasTheMethodsType) {
  join->terminator()->inputs.clear();
  EXPECT_THAT(problem(), HasSubstr("(return) has an input of the wrong type"));
}

TEST_F(VerifierTest, AnInputDominatesItsUse) {
  join->terminator()->inputs[0] = sum;
  EXPECT_THAT(problem(), HasSubstr("(return) has an input that does not dominate it"));
}

TEST_F(VerifierTest, AnInputComesFirstInItsBlock) {
  std::swap(entry->nodes[0], entry->nodes[1]);
  EXPECT_THAT(problem(), HasSubstr("(less) has an input that does not dominate it"));
}

TEST_F(VerifierTest, AnInputIsInTheGraph) {
  sum->inputs[0] = graph->clone(*x);
  EXPECT_THAT(problem(), HasSubstr("(add) has an input that does not dominate it"));
}

TEST_F(VerifierTest, AnInputHasNotBeenReplaced) {
  test->replacement = graph->boolConstant(true);
  EXPECT_THAT(problem(), HasSubstr("(guard) has an input that does not dominate it"));
}

TEST_F(VerifierTest, APhiHasAnInputForEachPredecessor) {
  phi->inputs.pop_back();
  EXPECT_THAT(problem(), HasSubstr("(phi) needs an input for each predecessor"));
}

TEST_F(VerifierTest, APhisInputDominatesItsEdge) {
  phi->inputs[1] = sum;
  EXPECT_THAT(problem(), HasSubstr("(phi) has an input that does not dominate its edge"));
}

TEST_F(VerifierTest, APhisInputHasItsType) {
  phi->inputs[1] = test;
  EXPECT_THAT(problem(), HasSubstr("(phi) has an input of the wrong type"));
}

TEST_F(VerifierTest, AGuardHasAState) {
  guard->state = nullptr;
  EXPECT_THAT(problem(), HasSubstr("(guard) has no state"));
}

TEST_F(VerifierTest, ASafepointHasAState) {
  left->insertBeforeTerminator(graph->newNode(Op::Poll, Type::Void));
  EXPECT_THAT(problem(), HasSubstr("(poll) has no state"));
}

TEST_F(VerifierTest, ArithmeticHasNoState) {
  sum->state = frame;
  EXPECT_THAT(problem(), HasSubstr("(add) has a state"));
}

TEST_F(VerifierTest, AStatesValueDominatesIt) {
  frame->inputs[0] = sum;
  EXPECT_THAT(problem(), HasSubstr("has a state with a value that does not dominate it"));
}

TEST_F(VerifierTest, AFrameHasEachLocal) {
  frame->inputs = {nullptr};
  EXPECT_THAT(problem(), HasSubstr("has a frame that lacks a local"));
}

TEST_F(VerifierTest, AFrameHasTheStackOfItsBytecode) {
  frame->as<ResumePoint>().position.bci = 1;
  EXPECT_THAT(problem(), HasSubstr("has a frame whose stack has the wrong depth"));
}

TEST_F(VerifierTest, ALiveSlotHasAValue) {
  frame->inputs[0] = nullptr;
  EXPECT_THAT(problem(), HasSubstr("live slot that is missing or of the wrong type"));
}

TEST_F(VerifierTest, ALiveSlotHasItsKind) {
  frame->inputs[0] = graph->zero(Type::Float);
  EXPECT_THAT(problem(), HasSubstr("live slot that is missing or of the wrong type"));
}

TEST_F(VerifierTest, ACallersFrameIsCheckedToo) {
  frame->state = graph->clone(*frame);
  frame->state->inputs[0] = nullptr;
  EXPECT_THAT(problem(), HasSubstr("live slot that is missing"));
}

TEST_F(VerifierTest, AVirtualObjectAppearsOnlyInStates) {
  left->insertBeforeTerminator(graph->newNode(Op::ClassOf, Type::Long, {graph->newNode(Op::Virtual, Type::Ref)}));
  EXPECT_THAT(problem(), HasSubstr("(class_of) has an input that does not dominate it"));
}

TEST_F(VerifierTest, AVirtualObjectHasContents) {
  lockVirtual();
  EXPECT_THAT(problem(), HasSubstr("lacks the contents of a virtual object"));
}

TEST_F(VerifierTest, ANestedVirtualObjectHasContents) {
  describe({lockVirtual(), graph->newNode(Op::Virtual, Type::Ref)});
  EXPECT_THAT(problem(), HasSubstr("lacks the contents of a virtual object"));
}

TEST_F(VerifierTest, AGuardNamesItsSpeculation) {
  guard->speculation = Node::kNoSpeculation;
  EXPECT_THAT(problem(), HasSubstr("(guard) names no speculation"));
}

} // namespace
} // namespace hunch::ir
