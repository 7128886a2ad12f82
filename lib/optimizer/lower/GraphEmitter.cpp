#include "optimizer/lower/GraphEmitter.h"
#include "codegen/Layout.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

using namespace ir;
using codegen::Comparison;
using codegen::Odds;
using codegen::Operation;

namespace {

Type typeOf(codegen::Variable::Kind kind) {
  using enum codegen::Variable::Kind;
  switch (kind) {
  case Int: return Type::Int;
  case Reference: return Type::Ref;
  case Compressed: return Type::Compressed;
  case Word: break;
  }
  return Type::Long;
}

uint64_t oddsAgainst(Odds odds) {
  switch (odds) {
  case Odds::Rare: return 100'000;
  case Odds::Unusual: return 10;
  case Odds::Even: break;
  }
  return 1;
}

Op opOf(Operation operation) {
  switch (operation) {
  case Operation::Add: return Op::Add;
  case Operation::And: return Op::And;
  case Operation::Or: return Op::Or;
  case Operation::ShiftLeft: return Op::Shl;
  case Operation::ShiftRight: break;
  }
  return Op::UShr;
}

} // namespace

void GraphEmitter::startSequence() {
  variables_.clear();
  labels_.clear();
}

Node* GraphEmitter::emit(Op op, Type result, llvm::ArrayRef<Node*> inputs, Payload payload) {
  block->append(graph.newNode(op, result, inputs, payload));
  return block->nodes.back();
}

Block* GraphEmitter::end(Op op, llvm::ArrayRef<Node*> inputs) {
  emit(op, Type::Void, inputs);
  return std::exchange(block, nullptr);
}

Node* GraphEmitter::symbol(Symbol symbol) {
  links_.use(symbol.asClass());
  if (const runtime::MethodVersion* version = symbol.asVersion()) links_.use(version->method->holder);
  if (const runtime::Field* field = symbol.asStatic()) links_.use(field->holder);
  return graph.symbol(symbol);
}

GraphEmitter::Variable GraphEmitter::temporary(Variable::Kind kind) {
  variables_.push_back(nullptr);
  return {static_cast<uint8_t>(variables_.size() - 1), kind};
}

GraphEmitter::Variable GraphEmitter::variableOf(Node* value) {
  using enum Variable::Kind;
  const Variable variable = temporary(value->result == Type::Ref ? Reference : value->result == Type::Int ? Int : Word);
  assign(variable, value);
  return variable;
}

Node* GraphEmitter::valueOf(const Operand& operand, Type type) {
  if (const auto* variable = std::get_if<Variable>(&operand)) return variables_[variable->id];
  if (const auto* number = std::get_if<int32_t>(&operand)) return graph.constant(type, int64_t{*number});
  if (const auto* named = std::get_if<Symbol>(&operand)) return symbol(*named);
  return access(Op::Load, std::get<Memory>(operand), {});
}

Place GraphEmitter::placeOf(const codegen::Address& address, Values& inputs) {
  if (const auto* variable = std::get_if<Variable>(&address.base)) inputs.push_back(valueOf(*variable));
  if (const auto* named = std::get_if<Symbol>(&address.base)) inputs.push_back(symbol(*named));
  if (address.index) inputs.push_back(valueOf(*address.index));
  return {std::holds_alternative<codegen::InThread>(address.base), address.index ? address.scale : uint8_t{0},
          address.offset};
}

Node* GraphEmitter::addressOf(const codegen::Address& address) {
  Values inputs;
  const Place place = placeOf(address, inputs);
  return emit(Op::Locate, inputs[0]->result, inputs, place);
}

Node* GraphEmitter::access(Op op, const Memory& memory, llvm::ArrayRef<Node*> values) {
  Values inputs;
  const Place place = placeOf(memory.address, inputs);
  llvm::append_range(inputs, values);
  return emit(op, op == Op::Store ? Type::Void : ir::typeOf(memory.storage), inputs,
              Access{place, memory.storage, memory.ordering, memory.region});
}

void GraphEmitter::move(Variable to, const Operand& from) {
  Node* value = valueOf(from, typeOf(to.kind));
  const bool widens = to.kind == Variable::Kind::Word && value->result == Type::Int;
  assign(to, widens ? emit(Op::ZeroExtend, Type::Long, {value}) : value);
}

void GraphEmitter::store(const Memory& to, const Operand& from) {
  access(Op::Store, to, {valueOf(from, ir::typeOf(to.storage))});
}

void GraphEmitter::compute(Operation operation, Variable to, const Operand& operand) {
  Node* left = valueOf(to);
  const bool shifts = operation == Operation::ShiftLeft || operation == Operation::ShiftRight;
  assign(to, emit(opOf(operation), left->result, {left, valueOf(operand, shifts ? Type::Int : left->result)}));
}

void GraphEmitter::locate(Variable to, const codegen::Address& address) {
  Node* located = addressOf(address);
  const bool becomesNumber = located->result == Type::Ref && to.kind == Variable::Kind::Word;
  assign(to, becomesNumber ? emit(Op::AddressOf, Type::Long, {located}) : located);
}

void GraphEmitter::exchange(const Memory& memory, Variable expected, Variable desired, std::optional<Label> failed) {
  Node* wanted = valueOf(expected);
  Node* found = access(Op::Exchange, memory, {wanted, valueOf(desired)});
  assign(expected, found);
  if (failed) jumpIf(emit(Op::Equal, Type::Bool, {found, wanted}), false, *failed, oddsAgainst(Odds::Rare));
}

void GraphEmitter::publish(Variable object) { emit(Op::Publish, Type::Void, {valueOf(object)}); }

Node* GraphEmitter::convert(Op op, Type result, Variable from, const codegen::Compression& compression) {
  Values inputs = {valueOf(from)};
  if (compression.base) inputs.push_back(symbol(*compression.base));
  return emit(op, result, inputs, Shift{static_cast<uint8_t>(compression.shift)});
}

void GraphEmitter::compress(Variable to, Variable reference, const codegen::Compression& compression) {
  assign(to, convert(Op::Compress, Type::Compressed, reference, compression));
}

void GraphEmitter::expand(Variable to, Variable compressed, const codegen::Compression& compression) {
  assign(to, convert(Op::Expand, Type::Ref, compressed, compression));
}

GraphEmitter::Label GraphEmitter::newLabel() {
  labels_.emplace_back();
  return Label{static_cast<uint32_t>(labels_.size() - 1)};
}

void GraphEmitter::jump(Label label) {
  labels_[static_cast<size_t>(label)].push_back({std::exchange(block, nullptr), variables_});
}

void GraphEmitter::bind(Label label) {
  if (block) jump(label);
  const llvm::ArrayRef<Edge> edges = labels_[static_cast<size_t>(label)];
  if (edges.empty()) return;
  Block* joined = edges.size() == 1 ? edges[0].block : graph.newBlock();
  for (const Edge& edge : edges) {
    block = edge.block;
    if (block != joined) end(Op::Jump)->addSuccessor(joined);
  }
  block = joined;

  // A variable that some path has not set, or has set to another type, is dead from here on.
  for (const auto [id, variable] : llvm::enumerate(variables_)) {
    Values values;
    for (const Edge& edge : edges) values.push_back(id < edge.variables.size() ? edge.variables[id] : nullptr);
    const bool isLive =
        llvm::all_of(values, [&](const Node* value) { return value && value->result == values[0]->result; });
    variable = isLive ? values[0] : nullptr;
    if (isLive && !llvm::all_equal(values)) variable = graph.newPhi(joined, values[0]->result, values);
  }
}

Node* GraphEmitter::jumpIf(Node* condition, bool value, Label label, uint64_t against) {
  Block* source = end(Op::Branch, {condition});
  for (const bool outcome : {true, false}) {
    source->addSuccessor(graph.newBlock());
    source->weights.push_back(outcome == value ? 1 : against);
  }
  block = source->successors[value ? 0 : 1];
  jump(label);
  block = source->successors[value ? 1 : 0];
  return source->terminator();
}

GraphEmitter::Condition GraphEmitter::conditionOf(const codegen::Test& test) {
  Node* left = valueOf(test.left);
  Node* right = valueOf(test.right, left->result);
  switch (test.comparison) {
  case Comparison::Above: return {emit(Op::Below, Type::Bool, {right, left}), true};
  case Comparison::Below: return {emit(Op::Below, Type::Bool, {left, right}), true};
  case Comparison::Less: return {emit(Op::Less, Type::Bool, {left, right}), true};
  case Comparison::Equal:
  case Comparison::NotEqual: break;
  }
  return {emit(Op::Equal, Type::Bool, {left, right}), test.comparison == Comparison::Equal};
}

void GraphEmitter::jumpIf(const codegen::Test& test, Label label) {
  const Condition condition = conditionOf(test);
  jumpIf(condition.node, condition.value, label, oddsAgainst(test.odds));
}

void GraphEmitter::when(const codegen::Test& test, llvm::function_ref<void()> emit) {
  const Label holds = newLabel();
  const Label done = newLabel();
  jumpIf(test, holds);
  jump(done);
  bind(holds);
  emit();
  bind(done);
}

Node* GraphEmitter::callLeaf(const runtime::SlowPath& leaf, Type result, llvm::ArrayRef<Node*> arguments,
                             Region written) {
  Values inputs = {symbol(Symbol::of(leaf)), valueOf(codegen::currentThread())};
  llvm::append_range(inputs, arguments);
  const bool writes = leaf.effects == runtime::SlowPath::Effects::Leaf;
  return emit(Op::Call, result, inputs,
              CallForm{.writes = writes ? CallForm::Writes::Region : CallForm::Writes::Nothing, .region = written});
}

void GraphEmitter::callLeaf(Variable result, const runtime::SlowPath& leaf, const Operand& first,
                            const Operand& second) {
  assign(result, callLeaf(leaf, typeOf(result.kind), {valueOf(first), valueOf(second)}));
}

} // namespace hunch::optimizer
