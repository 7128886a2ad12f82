#include "ir/Printer.h"

#include "ir/Graph.h"

#include <fmt/format.h>

namespace hunch::ir {

namespace {

constexpr std::string_view kTypeNames[] = {"void", "bool", "int", "long", "float", "double", "ref", "state"};
constexpr std::string_view kModeNames[] = {"execute", "after_call", "at_entry"};
constexpr std::string_view kMathNames[] = {
#define HUNCH_MATH(name) #name,
    HUNCH_MATH_FUNCTIONS(HUNCH_MATH)
#undef HUNCH_MATH
};

std::string_view nameOf(Type type) { return kTypeNames[static_cast<size_t>(type)]; }

std::string describeConstant(const Node& node) {
  const runtime::Value value = node.number;
  switch (node.result) {
  case Type::Bool: return node.number != 0 ? "true" : "false";
  case Type::Long: return fmt::format("{}L", node.number);
  case Type::Float: return fmt::format("{}F", value.asFloat());
  case Type::Double: return fmt::format("{}D", value.asDouble());
  case Type::Ref: return "null";
  default: return std::to_string(node.number);
  }
}

class Printer {
public:
  explicit Printer(const Graph& graph) : graph_(graph), printed_(graph.nodeCount()) {}

  std::string run() {
    text_ = fmt::format("graph {}{}", graph_.method.qualifiedName(), graph_.method.descriptor);
    if (graph_.osrBci) text_ += fmt::format(" osr {}", *graph_.osrBci);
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
  /// Prints a floating node that has not appeared yet, and returns how to refer to it.
  std::string use(const Node* node) {
    if (!node) return "_";
    if (node->isConstant()) return describeConstant(*node);
    if (node->has(kFloating) && !printed_[node->id]) printNode(*node);
    return fmt::format("%{}", node->id);
  }

  void printNode(const Node& node) {
    printed_[node.id] = true;
    std::string line = node.result == Type::Void ? "" : fmt::format("%{}:{} = ", node.id, nameOf(node.result));
    line += infoOf(node.op).name;
    if (const std::string attributes = describe(node); !attributes.empty()) line += ' ' + attributes;
    for (size_t i = 0; i < node.inputs.size(); ++i) line += (i == 0 ? " " : ", ") + use(node.inputs[i]);
    if (node.isVolatile) line += " volatile";
    if (node.neverWraps) line += " never_wraps";
    if (node.onException == runtime::ExceptionMode::Catch) line += " catches";
    if (node.state) line += " state " + use(node.state);
    if (node.speculation != Node::kNoSpeculation) line += " bet " + graph_.speculations[node.speculation].name();
    if (node.has(kEnds)) line += describeSuccessors(*node.block);
    text_ += "\n  " + line;
  }

  static std::string describe(const Node& node) {
    using enum Op;
    switch (node.op) {
    case Object: return node.stamp.type->externalName();
    case InstanceOf:
    case New:
    case NewArray: return node.type->externalName();
    case Virtual: return node.type->externalName();
    case Frame:
      return fmt::format("{}:{} {}", node.method->qualifiedName(), node.number,
                         kModeNames[static_cast<size_t>(node.mode)]);
    case Contents: return fmt::format("locks={}", node.number);
    case Parameter:
    case OsrSlot:
    case LoadThread:
    case CheckStack: return std::to_string(node.number);
    case Compare: return fmt::format("nan={}", node.number);
    case Math: return std::string(kMathNames[node.number]);
    case Dispatch:
    case Invoke: return node.method ? node.method->qualifiedName() : "";
    case LoadField:
    case StoreField: return fmt::format("{}.{}", node.field->holder->externalName(), node.field->name);
    case CallRuntime:
    case CallLeaf: return std::string(node.slowPath->name);
    case Guard: return node.number != 0 ? "" : "not";
    default: return node.memoryType == BasicType::Void ? "" : std::string(bytecode::nameOf(node.memoryType));
    }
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
  std::vector<bool> printed_;
  std::string text_;
};

} // namespace

std::string print(const Graph& graph) { return Printer(graph).run(); }

} // namespace hunch::ir
