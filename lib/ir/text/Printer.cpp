#include "ir/text/Printer.h"

#include "ir/Graph.h"
#include "ir/text/Names.h"
#include "ir/text/Syntax.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace hunch::ir {

namespace {

std::string describeBet(const runtime::Speculation& bet) {
  std::string text(runtime::nameOf(bet.kind));
  char separator = '@';
  for (const runtime::CodePosition& position : llvm::reverse(bet.path))
    text += fmt::format("{}{}:{}", std::exchange(separator, '>'), nameOf(position.method()), position.bci);
  return text;
}

std::string describeStamp(const Stamp& stamp) {
  std::string text = stamp.isNonNull ? " non_null" : "";
  if (stamp.type) text += (stamp.isExact ? " exactly " : " extends ") + nameOf(*stamp.type);
  return text;
}

template <class Enum>
std::string wordFor(Enum value, std::span<const std::string_view> words) {
  return std::string(words[static_cast<size_t>(value)]);
}

/// What stands between a node's operation and its inputs.
struct PayloadText {
  const Node& node;

  // A constant and a symbol are written where they are used.
  std::string operator()(None) const { return ""; }
  std::string operator()(Bits) const { return ""; }
  std::string operator()(Symbol) const { return ""; }
  std::string operator()(ConstantObject object) const {
    return nameOf(*node.stamp.type) + (object.stableLevels != 0 ? fmt::format(" stable={}", object.stableLevels) : "");
  }
  std::string operator()(VirtualObject object) const {
    return nameOf(*object.type) + (object.type->isArray() ? fmt::format(" length={}", object.length) : "") +
           (object.isBox ? " boxed" : "");
  }
  std::string operator()(ResumePoint point) const {
    return fmt::format("{}:{} {}", nameOf(point.position.method()), point.position.bci,
                       wordFor(point.mode, kModeNames));
  }
  std::string operator()(HeldLocks locks) const { return fmt::format("locks={}", locks.count); }
  std::string operator()(SlotIndex index) const { return std::to_string(index.value); }
  std::string operator()(ValueType value) const { return std::string(bytecode::nameOf(value.type)); }
  std::string operator()(MathFunction function) const { return wordFor(function, kMathNames); }
  std::string operator()(NanResult result) const { return fmt::format("nan={}", result.value); }
  std::string operator()(NamedClass named) const { return nameOf(*named.type); }
  std::string operator()(NamedMethod named) const { return nameOf(*named.method); }
  std::string operator()(NamedField named) const { return nameOf(*named.field); }
  std::string operator()(ThreadOffset offset) const { return std::to_string(offset.bytes); }
  std::string operator()(Helper helper) const { return std::string(helper.path->name); }
  std::string operator()(StackBytes needed) const { return std::to_string(needed.bytes); }
  std::string operator()(ExpectedValue expected) const { return expected.value ? "" : "not"; }
  std::string operator()(Place place) const {
    return fmt::format("{}={}{}", place.isInThread ? "thread_offset" : "offset", place.offset,
                       place.scale != 0 ? fmt::format(" scale={}", place.scale) : "");
  }
  std::string operator()(const Access& access) const {
    return fmt::format("{} {} {} {}", wordFor(access.storage, kStorageNames), wordFor(access.ordering, kOrderingNames),
                       nameOf(access.region), (*this)(access.place));
  }
  std::string operator()(Shift shift) const { return fmt::format("shift={}", shift.bits); }
  std::string operator()(const CallForm& form) const {
    return fmt::format("{}{} writes={}{}", wordFor(form.convention, kConventionNames), form.isCold ? " cold" : "",
                       wordFor(form.writes, kWritesNames),
                       form.writes == CallForm::Writes::Region ? ' ' + nameOf(form.region) : "");
  }
};

class Printer {
public:
  explicit Printer(const Graph& graph) : graph_(graph), symbols_(graph.isLowered), printed_(graph.nodeCount()) {}

  std::string run() {
    text_ = "graph " + nameOf(graph_.method, true);
    if (graph_.osrBci) text_ += fmt::format(" osr {}", *graph_.osrBci);
    if (graph_.isLowered) text_ += fmt::format(" lowered version {}", kTextVersion);
    for (const Block* block : graph_.blocks) {
      text_ += fmt::format("\nb{}:", block->id);
      for (const Block* predecessor : block->predecessors)
        text_ += fmt::format("{} b{}", predecessor == block->predecessors[0] ? " from" : ",", predecessor->id);
      for (const Node* phi : block->phis) printNode(*phi);
      for (const Node* node : block->nodes) printNode(*node);
    }
    return std::move(text_);
  }

private:
  static std::string describeConstant(const Node& node) {
    const runtime::Value value = node.bits();
    switch (node.result) {
    case Type::Bool: return node.bits() != 0 ? "true" : "false";
    case Type::Long: return fmt::format("{}L", node.bits());
    case Type::Float:
      return std::isnan(value.asFloat()) ? fmt::format("floatbits {:#x}", static_cast<uint32_t>(node.bits()))
                                         : fmt::format("{}F", value.asFloat());
    case Type::Double:
      return std::isnan(value.asDouble()) ? fmt::format("doublebits {:#x}", static_cast<uint64_t>(node.bits()))
                                          : fmt::format("{}D", value.asDouble());
    case Type::Ref: return "null";
    case Type::Compressed: return "compressed_null";
    case Type::Int:
    case Type::Void:
    case Type::State: break;
    }
    return std::to_string(node.bits());
  }

  /// Prints a floating node that has not appeared yet, and returns how to refer to it.
  std::string use(const Node* node) {
    if (!node) return "_";
    if (node->isConstant()) return describeConstant(*node);
    if (node->is(Op::Symbol)) return symbols_.of(node->as<Symbol>());
    if (node->isFloating() && !printed_[node->id]) printNode(*node);
    return fmt::format("%{}", node->id);
  }

  void printNode(const Node& node) {
    printed_[node.id] = true;
    const bool catches = node.onException == runtime::ExceptionMode::Catch;
    std::string line; // `threw` refers to a call even if that has no value.
    if (node.result != Type::Void || catches)
      line = fmt::format("%{}:{} = ", node.id, kTypeNames[static_cast<size_t>(node.result)]);
    line += infoOf(node.op).name;
    const runtime::MethodVersion* callee = node.isInvoke() && !node.inputs.empty() ? node.knownCallee() : nullptr;
    const std::string attributes = callee ? nameOf(*callee->method) : std::visit(PayloadText{node}, node.payload);
    if (!attributes.empty()) line += ' ' + attributes;
    const size_t first = callee ? 1 : 0;
    for (size_t i = first; i < node.inputs.size(); ++i) line += (i == first ? " " : ", ") + use(node.inputs[i]);
    for (const auto& [flagWord, flag] : kFlagWords)
      if (node.*flag) line += fmt::format(" {}", flagWord);
    if (node.result == Type::Ref && !namesItsClass(node.op)) line += describeStamp(node.stamp);
    if (catches) line += " catches";
    if (node.onException == runtime::ExceptionMode::Deoptimize) line += " deoptimizes";
    if (node.state) line += " state " + use(node.state);
    if (node.speculation != Node::kNoSpeculation) line += " bet " + describeBet(graph_.speculations[node.speculation]);
    if (node.endsBlock()) line += describeSuccessors(*node.block);
    text_ += "\n  " + line;
  }

  static std::string describeSuccessors(const Block& block) {
    std::string text;
    for (const SwitchCase& entry : block.cases)
      text += fmt::format(" {}=>b{}", entry.key, block.successors[entry.successor]->id);
    for (size_t i = 0; i < block.successors.size(); ++i) {
      text += fmt::format("{} b{}", i == 0 ? " to" : ",", block.successors[i]->id);
      if (block.successors.size() > 1) text += fmt::format(" x{}", block.weights[i]);
    }
    return text;
  }

  const Graph& graph_;
  SymbolNames symbols_;
  std::vector<bool> printed_;
  std::string text_;
};

} // namespace

std::string print(const Graph& graph) { return Printer(graph).run(); }

} // namespace hunch::ir
