#pragma once

#include "codegen/Emitter.h"
#include "codegen/LinkView.h"
#include "ir/Graph.h"

namespace hunch::optimizer {

/// Appends nodes to a lowered graph, and lets the sequences of lib/codegen do so too. A variable stands for the node
/// that was last assigned to it, and gets a phi where paths meet.
class GraphEmitter final : public codegen::Emitter {
public:
  using Node = ir::Node;
  using Label = codegen::Label;
  using Variable = codegen::Variable;
  using Operand = codegen::Operand;
  using Memory = codegen::Memory;

  GraphEmitter(const codegen::Target& target, codegen::LinkView& links, ir::Graph& graph)
      : Emitter(target), graph(graph), links_(links) {}

  ir::Graph& graph;
  /// Where nodes go. Null after a terminator.
  ir::Block* block = nullptr;

  /// Forgets all variables and labels.
  void startSequence();

  Node* emit(ir::Op op, ir::Type result, llvm::ArrayRef<Node*> inputs = {}, ir::Payload payload = {});
  /// Ends the block. Returns it.
  ir::Block* end(ir::Op op, llvm::ArrayRef<Node*> inputs = {});
  /// Also records that the code depends on the symbol's class.
  Node* symbol(codegen::Symbol symbol);
  Node* longConstant(int64_t value) { return graph.constant(ir::Type::Long, value); }

  Variable variableOf(Node* value);
  void assign(Variable to, Node* value) { variables_[to.id] = value; }
  /// `type` is that of a number.
  Node* valueOf(const Operand& operand, ir::Type type = ir::Type::Long);
  /// A Ref if its base is one, and otherwise a Long.
  Node* addressOf(const codegen::Address& address);
  /// Goes to the label if the condition has that value, which it does once for `against` times that it does not.
  /// Returns the branch.
  Node* jumpIf(Node* condition, bool value, Label label, uint64_t against);
  /// `written` is all that the leaf may change, if it changes anything.
  Node* callLeaf(const runtime::SlowPath& leaf, ir::Type result, llvm::ArrayRef<Node*> arguments,
                 ir::Region written = {});

  Variable temporary(Variable::Kind kind) override;
  void move(Variable to, const Operand& from) override;
  void store(const Memory& to, const Operand& from) override;
  void compute(codegen::Operation operation, Variable to, const Operand& operand) override;
  void locate(Variable to, const codegen::Address& address) override;
  void exchange(const Memory& memory, Variable expected, Variable desired, std::optional<Label> failed) override;
  void publish(Variable object) override;
  void compress(Variable to, Variable reference, const codegen::Compression& compression) override;
  void expand(Variable to, Variable compressed, const codegen::Compression& compression) override;
  Label newLabel() override;
  void bind(Label label) override;
  void jump(Label label) override;
  void jumpIf(const codegen::Test& test, Label label) override;
  void when(const codegen::Test& test, llvm::function_ref<void()> emit) override;
  void callLeaf(Variable result, const runtime::SlowPath& leaf, const Operand& first, const Operand& second) override;

private:
  using Values = llvm::SmallVector<Node*, 8>;
  /// A path that waits at the end of its block for a label to be bound.
  struct Edge {
    ir::Block* block;
    Values variables;
  };
  struct Condition {
    Node* node;
    bool value;
  };

  /// Appends the inputs of the address, and returns the rest of it.
  ir::Place placeOf(const codegen::Address& address, Values& inputs);
  Node* access(ir::Op op, const Memory& memory, llvm::ArrayRef<Node*> values);
  Node* convert(ir::Op op, ir::Type result, Variable from, const codegen::Compression& compression);
  Condition conditionOf(const codegen::Test& test);

  codegen::LinkView& links_;
  Values variables_;
  std::vector<llvm::SmallVector<Edge, 2>> labels_;
};

} // namespace hunch::optimizer
