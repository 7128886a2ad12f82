#include "ir/Printer.h"

#include "bytecode/ModifiedUtf8.h"
#include "bytecode/assembly/Printer.h"
#include "ir/Graph.h"
#include "ir/Syntax.h"
#include "runtime/classes/ClassLoader.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace hunch::ir {

namespace {

std::string word(std::string_view name) { return bytecode::toStandardUtf8(bytecode::Printer::name(name)); }

std::string nameOf(const runtime::Class& type) { return word(type.externalName()); }

/// Has the descriptor only where it tells overloads apart.
std::string nameOf(const runtime::Method& method, bool needsDescriptor = false) {
  needsDescriptor |= llvm::any_of(method.holder->methods, [&](const runtime::Method& other) {
    return other.name == method.name && other.descriptor != method.descriptor;
  });
  return nameOf(*method.holder) +
         "::" + word(fmt::format("{}{}", method.name, needsDescriptor ? method.descriptor : ""));
}

std::string nameOf(const runtime::Field& field) {
  const bool isOverloaded = std::ranges::count(field.holder->fields, field.name, &runtime::Field::name) > 1;
  return word(field.qualifiedName()) + (isOverloaded ? ':' + word(field.descriptor) : "");
}

std::string nameOf(const runtime::Speculation& bet) {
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

class Printer {
public:
  explicit Printer(const Graph& graph)
      : graph_(graph), classes_(runtime::allLoadedClasses(*graph.method.holder->engine)), printed_(graph.nodeCount()) {}

  std::string run() {
    text_ = "graph " + nameOf(graph_.method, true);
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
  /// An address differs from run to run, so that of a class or a method is given by name.
  std::string describeLong(int64_t number) const {
    const auto isAt = [&](const void* metadata) { return reinterpret_cast<int64_t>(metadata) == number; };
    for (const runtime::Class* type : classes_) {
      if (isAt(type)) return '@' + nameOf(*type);
      for (const runtime::Method& method : type->methods)
        if (isAt(&method)) return '@' + nameOf(method);
    }
    return fmt::format("{}L", number);
  }

  std::string describeConstant(const Node& node) const {
    const runtime::Value value = node.number;
    switch (node.result) {
    case Type::Bool: return node.number != 0 ? "true" : "false";
    case Type::Long: return describeLong(node.number);
    case Type::Float:
      return std::isnan(value.asFloat()) ? fmt::format("floatbits {:#x}", static_cast<uint32_t>(node.number))
                                         : fmt::format("{}F", value.asFloat());
    case Type::Double:
      return std::isnan(value.asDouble()) ? fmt::format("doublebits {:#x}", static_cast<uint64_t>(node.number))
                                          : fmt::format("{}D", value.asDouble());
    case Type::Ref: return "null";
    default: return std::to_string(node.number);
    }
  }

  /// Prints a floating node that has not appeared yet, and returns how to refer to it.
  std::string use(const Node* node) {
    if (!node) return "_";
    if (node->isConstant()) return describeConstant(*node);
    if (node->has(kFloating) && !printed_[node->id]) printNode(*node);
    return fmt::format("%{}", node->id);
  }

  void printNode(const Node& node) {
    printed_[node.id] = true;
    const bool catches = node.onException == runtime::ExceptionMode::Catch;
    std::string line; // `threw` refers to a call even if that has no value.
    if (node.result != Type::Void || catches)
      line = fmt::format("%{}:{} = ", node.id, kTypeNames[static_cast<size_t>(node.result)]);
    line += infoOf(node.op).name;
    if (const std::string attributes = describe(node); !attributes.empty()) line += ' ' + attributes;
    const size_t first = namesItsTarget(node) ? 1 : 0;
    for (size_t i = first; i < node.inputs.size(); ++i) line += (i == first ? " " : ", ") + use(node.inputs[i]);
    for (const auto& [flagWord, flag] : kFlagWords)
      if (node.*flag) line += fmt::format(" {}", flagWord);
    if (node.result == Type::Ref && !namesItsClass(node.op)) line += describeStamp(node.stamp);
    if (catches) line += " catches";
    if (node.onException == runtime::ExceptionMode::Deoptimize) line += " deoptimizes";
    if (node.state) line += " state " + use(node.state);
    if (node.speculation != Node::kNoSpeculation) line += " bet " + nameOf(graph_.speculations[node.speculation]);
    if (node.has(kEnds)) line += describeSuccessors(*node.block);
    text_ += "\n  " + line;
  }

  static bool namesItsTarget(const Node& node) { return node.is(Op::Invoke) && node.method && !node.inputs.empty(); }

  static std::string describe(const Node& node) {
    using enum Op;
    switch (node.op) {
    case Object: return nameOf(*node.stamp.type) + (node.number != 0 ? fmt::format(" stable={}", node.number) : "");
    case InstanceOf:
    case New:
    case NewYoung:
    case Box:
    case NewArray: return nameOf(*node.type);
    case Virtual: return nameOf(*node.type) + (node.type->isArray() ? fmt::format(" length={}", node.number) : "");
    case Frame:
      return fmt::format("{}:{} {}", nameOf(*node.version->method), node.number,
                         kModeNames[static_cast<size_t>(node.mode)]);
    case Contents: return fmt::format("locks={}", node.number);
    case Parameter:
    case OsrSlot:
    case LoadThread:
    case CheckStack: return std::to_string(node.number);
    case Compare: return fmt::format("nan={}", node.number);
    case Math: return std::string(kMathNames[node.number]);
    case Dispatch: return nameOf(*node.method);
    case Invoke: return node.version ? nameOf(*node.version->method) : "";
    case LoadField:
    case StoreField: return nameOf(*node.field);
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
  std::vector<runtime::Class*> classes_;
  std::vector<bool> printed_;
  std::string text_;
};

} // namespace

std::string print(const Graph& graph) { return Printer(graph).run(); }

} // namespace hunch::ir
