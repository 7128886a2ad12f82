// A graph is read twice. The first pass only makes its nodes and blocks, so that the second can refer ahead.
#include "ir/text/Parser.h"

#include "ir/Verifier.h"
#include "ir/text/NameParser.h"
#include "ir/text/PayloadParser.h"
#include "ir/text/Syntax.h"
#include "runtime/Engine.h"

#include <llvm/ADT/STLExtras.h>

#include <charconv>
#include <map>

namespace hunch::ir {

namespace {

using bytecode::Token;

/// Nodes keep their numbers, so every smaller one is allocated too.
constexpr uint32_t kMaxNumber = 999'999;
/// Over all graphs of a file, which are in memory together.
constexpr size_t kMaxNodesInFile = 2'000'000;
constexpr size_t kMaxGraphs = 10'000;
constexpr size_t kMaxBlocks = 10'000;

/// The number in a word such as `%12` or `b3`.
template <class Number = uint32_t>
std::optional<Number> numberAfter(char prefix, const Token& token) {
  const std::string_view text = token.text;
  if (token.kind != Token::Kind::Word || !text.starts_with(prefix)) return std::nullopt;
  Number number = 0;
  const auto [end, error] = std::from_chars(text.begin() + 1, text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// `graph:` would be a label of the assembly.
bool atGraph(const bytecode::Parser& in) { return in.peek().is("graph") && !in.peek(1).is(":"); }

void skipLine(bytecode::Parser& in) {
  while (!in.atEndOfLine()) in.take();
  in.take();
}

void skipToGraph(bytecode::Parser& in) {
  while (!in.atEnd() && !atGraph(in)) skipLine(in);
}

std::vector<Block*> sorted(llvm::ArrayRef<Block*> blocks) {
  std::vector<Block*> copy = blocks;
  std::ranges::sort(copy, {}, &Block::id);
  return copy;
}

class GraphParser {
public:
  GraphParser(NameParser& in, Graph& graph, size_t& nodesInFile) : in_(in), graph_(graph), nodesInFile_(nodesInFile) {}

  /// Reads from the first block up to the next graph.
  void run() {
    const size_t start = in_.position();
    declare();
    if (!in_.failed()) in_.rewind(start);
    while (!in_.atEnd() && !atGraph(in_)) {
      if (atLabel())
        readLabel();
      else if (block_)
        readNode();
      else
        in_.failExpecting("a block, such as 'b0:'");
      in_.endLine();
    }
    if (!in_.failed()) settlePredecessors();
    if (!in_.failed()) checkReachable();
  }

private:
  struct Label {
    const Token* token;
    Block* block;
    llvm::SmallVector<Block*, 2> from;
  };

  bool atLabel() const { return numberAfter('b', in_.peek()) && in_.peek(1).is(":"); }

  void declare() {
    for (; !in_.atEnd() && !atGraph(in_); skipLine(in_)) {
      const Token& first = in_.peek();
      bool isNew = true;
      if (atLabel()) {
        if (labels_.size() == kMaxBlocks) return in_.fail(first, "a graph has at most {} blocks", kMaxBlocks);
        Block* block = labels_.empty() ? graph_.entry() : graph_.newBlock();
        isNew = labels_.emplace(*numberAfter('b', first), Label{&first, block}).second;
      } else if (const std::optional<uint32_t> number = numberAfter('%', first)) {
        if (*number > kMaxNumber) return in_.fail(first, "a node's number is at most {}", kMaxNumber);
        for (; numbered_.size() <= *number; ++nodesInFile_)
          numbered_.push_back(graph_.newNode(Op::Unreachable, Type::Void));
        if (nodesInFile_ > kMaxNodesInFile)
          return in_.fail(first, "the highest numbers of a file's graphs add up to at most {}", kMaxNodesInFile);
        isNew = definitions_.try_emplace(*number, &first).second;
      }
      if (!isNew) in_.fail(first, "{} is defined twice", first.text);
    }
  }

  Block* readBlock() {
    const std::optional<uint32_t> number = numberAfter('b', in_.peek());
    if (!number)
      in_.failExpecting("a block");
    else if (!labels_.contains(*number))
      in_.fail(in_.peek(), "there is no block {}", in_.peek().text);
    in_.take();
    return in_.failed() ? graph_.entry() : labels_.at(*number).block;
  }

  void readLabel() {
    Label& label = labels_.at(*numberAfter('b', in_.take()));
    block_ = label.block;
    in_.expect(":");
    if (!in_.accept("from")) return;
    do label.from.push_back(readBlock());
    while (!in_.atEndOfLine());
  }

  void readNode() {
    const Token& first = in_.peek();
    const std::optional<uint32_t> number = numberAfter('%', first);
    Node& node = number ? *numbered_[*number] : *graph_.newNode(Op::Unreachable, Type::Void);
    if (number) {
      in_.take();
      in_.expect(":");
      node.result = static_cast<Type>(in_.oneOf(kTypeNames, "a type"));
      in_.expect("=");
    }
    const auto* info = llvm::find_if(kOps, [&](const OpInfo& each) { return in_.peek().is(each.name); });
    if (info == std::end(kOps) || info == &infoOf(Op::Constant) || info == &infoOf(Op::Symbol))
      return in_.failExpecting("an operation");
    in_.take();
    node.op = static_cast<Op>(info - std::begin(kOps));
    if (!hasPossibleType(node))
      in_.fail(first, "'{}' cannot have the type {}", info->name, kTypeNames[static_cast<size_t>(node.result)]);

    parsePayload(in_, graph_, node);
    if (node.isInvoke()) readCallee(node);
    while (atValue()) node.inputs.push_back(readValue(node));
    readModifiers(node);
    if (node.endsBlock()) readSuccessors();
    if (!in_.failed()) place(first, node);
  }

  static bool hasPossibleType(const Node& node) {
    const bool isState = node.is(Op::Frame) || node.is(Op::Contents) || node.is(Op::Snapshot);
    if (isState || node.result == Type::State) return isState && node.result == Type::State;
    if (namesItsClass(node.op)) return node.result == Type::Ref;
    const unsigned traits = infoOf(node.op).traits;
    if ((traits & (kPure | kChecked)) != 0 || node.is(Op::Phi)) return node.result != Type::Void;
    return node.result == Type::Void || (traits & (kEnds | kTraps)) == 0;
  }

  void place(const Token& at, Node& node) {
    size_t depth = 0;
    for (const Node* frame = node.isFloating() ? &node : nullptr; frame && depth <= kMaxFrames; frame = frame->state)
      ++depth;
    if (depth > kMaxFrames) in_.fail(at, "a state has at most {} frames", kMaxFrames);
    if (node.isFloating() && node.result == Type::Ref && (node.state || !node.inputs.empty()))
      in_.fail(at, "'{}' takes no inputs and no state", infoOf(node.op).name);
    if (node.isFloating()) return;
    node.block = block_;
    if (node.is(Op::Phi) && !block_->nodes.empty()) in_.fail(at, "a phi must come before the block's other nodes");
    (node.is(Op::Phi) ? block_->phis : block_->nodes).push_back(&node);
  }

  /// An `invoke` names a target that is known with no `@`.
  void readCallee(Node& invoke) {
    if (!in_.atMethod() || in_.peek().text.starts_with('@')) return;
    if (const runtime::Method* method = in_.method()) invoke.inputs.push_back(graph_.symbolOf(*method));
  }

  bool atValue() const {
    const Token& token = in_.peek();
    if (token.kind != Token::Kind::Word || in_.peek(1).is("=")) return false;
    constexpr std::string_view kWords[] = {"_",    "true",      "false",      "null",           "infF",
                                           "infD", "floatbits", "doublebits", "compressed_null"};
    return std::string_view("%@$-0123456789").find(token.text[0]) != std::string_view::npos ||
           llvm::is_contained(kWords, token.text);
  }

  Node* readRoot() {
    runtime::Root& root = numberedRoots_[in_.integer(0, kMaxNumber, "the number of a root")];
    if (!root) root = graph_.roots.emplace_back(graph_.method.holder->engine->codeConstants().add(nullptr));
    return graph_.symbol(Symbol::of(root));
  }

  Node* readConstant() {
    const Token& token = in_.peek();
    if (in_.accept("true") || in_.accept("false")) return graph_.boolConstant(token.is("true"));
    if (in_.accept("null")) return graph_.zero(Type::Ref);
    if (in_.accept("compressed_null")) return graph_.zero(Type::Compressed);
    if (in_.accept("$root")) return readRoot();
    if (token.text.starts_with('@') || token.text.starts_with('$')) {
      const std::optional<Symbol> symbol = in_.symbol();
      return symbol ? graph_.symbol(*symbol) : graph_.zero(Type::Long);
    }
    if (token.text.ends_with('L')) return graph_.constant(Type::Long, in_.longLiteral());
    const bool isHexadecimal = token.text.find('x') != std::string::npos;
    if (token.is("floatbits") || (token.text.ends_with('F') && !isHexadecimal))
      return graph_.constant(Type::Float, runtime::Value(in_.floatLiteral()));
    if (token.is("doublebits") || (token.text.ends_with('D') && !isHexadecimal))
      return graph_.constant(Type::Double, runtime::Value(in_.doubleLiteral()));
    return graph_.intConstant(in_.intLiteral());
  }

  Node* readValue(const Node& user) {
    const Token& token = in_.peek();
    if (token.is("_")) {
      if (!user.is(Op::Frame)) in_.fail(token, "only a frame may have an empty slot");
      in_.take();
      return nullptr;
    }
    return token.text.starts_with('%') ? readReference(user) : readConstant();
  }

  Node* readReference(const Node& user) {
    const Token& token = in_.peek();
    const std::optional<uint32_t> number = numberAfter('%', token);
    if (!number)
      in_.failExpecting("a node, such as %1");
    else if (!definitions_.contains(*number))
      in_.fail(token, "{} is not defined", token.text);
    else if (user.result == Type::State && definitions_.at(*number)->line >= token.line &&
             (definitions_.at(*number) + 2)->is("state"))
      in_.fail(token, "the state {} must be defined before a state that uses it", token.text);
    in_.take();
    return in_.failed() ? nullptr : numbered_[*number];
  }

  void readModifiers(Node& node) {
    while (true) {
      const Token& token = in_.peek();
      const auto* flag = llvm::find_if(kFlagWords, [&](const FlagWord& each) { return token.is(each.word); });
      if (flag != std::end(kFlagWords)) {
        node.*flag->flag = in_.accept(flag->word);
      } else if (in_.accept("non_null")) {
        node.stamp.isNonNull = true;
      } else if (in_.accept("exactly") || in_.accept("extends")) {
        node.stamp.isExact = token.is("exactly");
        node.stamp.type = in_.type();
      } else if (in_.accept("catches")) {
        node.onException = runtime::ExceptionMode::Catch;
      } else if (in_.accept("deoptimizes")) {
        node.onException = runtime::ExceptionMode::Deoptimize;
      } else if (in_.accept("state")) {
        node.state = readReference(node);
      } else if (in_.accept("bet")) {
        node.speculation = graph_.speculations.size();
        graph_.speculations.push_back(in_.speculation());
      } else {
        return;
      }
    }
  }

  void readSuccessors() {
    struct Case {
      int32_t key;
      const Token* target;
    };
    std::vector<Case> cases;
    while (in_.peek(1).is("=")) {
      const int32_t key = in_.intLiteral();
      in_.expect("=");
      cases.push_back({key, &in_.take()});
    }
    std::map<std::string, uint32_t> indexByArrow;
    if (in_.accept("to")) {
      do {
        indexByArrow.emplace('>' + in_.peek().text, block_->successors.size());
        block_->addSuccessor(readBlock());
        const std::optional<uint64_t> weight = numberAfter<uint64_t>('x', in_.peek());
        if (weight) in_.take();
        block_->weights.push_back(weight.value_or(1));
      } while (!in_.atEndOfLine());
    }
    if (block_->successors.size() < 2) block_->weights.clear();
    for (const auto& [key, target] : cases) {
      if (!indexByArrow.contains(target->text)) return in_.fail(*target, "case {} must lead to a successor", key);
      block_->cases.push_back({key, indexByArrow.at(target->text)});
    }
  }

  /// The order of a block's predecessors is that of its phis' inputs, so there it must be spelled out.
  void settlePredecessors() {
    for (const auto& [number, label] : labels_) {
      Block& block = *label.block;
      if (&block == graph_.entry() && !block.predecessors.empty())
        return in_.fail(*label.token, "nothing may jump to the first block");
      if (label.from.empty() && block.phis.empty()) continue;
      if (!std::ranges::equal(sorted(label.from), sorted(block.predecessors)))
        return in_.fail(*label.token, "b{} must list the blocks that lead to it, after 'from'", number);
      block.predecessors = label.from;
    }
  }

  void checkReachable() {
    std::vector<bool> reached(graph_.blocks.size());
    for (std::vector<const Block*> pending = {graph_.entry()}; !pending.empty();) {
      const Block* block = pending.back();
      pending.pop_back();
      if (reached[block->id]) continue;
      reached[block->id] = true;
      llvm::append_range(pending, block->successors);
    }
    for (const auto& [number, label] : labels_)
      if (!reached[label.block->id]) return in_.fail(*label.token, "b{} cannot be reached", number);
  }

  NameParser& in_;
  Graph& graph_;
  size_t& nodesInFile_;
  Block* block_ = nullptr;
  std::map<uint32_t, Label> labels_;
  std::vector<Node*> numbered_;
  std::map<int64_t, runtime::Root> numberedRoots_;
  std::map<uint32_t, const Token*> definitions_; ///< The first token of each numbered node's line.
};

void parseGraph(NameParser& in, const NewGraph& newGraph, size_t& nodesInFile) {
  const Token& header = in.take();
  runtime::Method* method = in.method();
  std::optional<uint32_t> osrBci;
  if (in.accept("osr")) osrBci = in.u2("a bci");
  in.checkPosition(header, method, osrBci.value_or(0));
  const bool isLowered = in.accept("lowered");
  if (in.accept("version") && in.integer(1, INT32_MAX, "a version") > kTextVersion)
    in.fail(header, "this Hunch reads version {} of the IR's text, and the graph is newer", kTextVersion);
  in.endLine();
  if (in.failed()) return;

  Graph& graph = newGraph(method->main, osrBci);
  graph.isLowered = isLowered;
  if (in.atEnd() || atGraph(in)) return;
  GraphParser(in, graph, nodesInFile).run();
  if (in.failed()) return;
  graph.orderBlocks();
  if (const Expected<void> verdict = verify(graph); !verdict) in.fail(header, "bad graph: {}", verdict.error().message);
}

} // namespace

std::string_view classesOf(std::string_view text, std::span<const Token> tokens) {
  bytecode::Parser in(tokens);
  skipToGraph(in);
  if (in.atEnd()) return text;
  size_t end = 0;
  for (uint32_t line = 1; line < in.peek().line; ++line) {
    end = text.find_first_of("\r\n", end);
    end += text.substr(end).starts_with("\r\n") ? 2 : 1;
  }
  return text.substr(0, end);
}

Expected<void> parse(runtime::Thread& thread, runtime::ClassLoader& loader, std::span<const Token> tokens,
                     const NewGraph& newGraph) {
  NameParser in(thread, loader, tokens);
  skipToGraph(in);
  if (in.atEnd()) in.failExpecting("a line such as 'graph Class::method'");
  size_t nodesInFile = 0;
  for (size_t graphs = 0; !in.atEnd(); ++graphs) {
    if (graphs == kMaxGraphs)
      in.fail(in.peek(), "a file has at most {} graphs", kMaxGraphs);
    else
      parseGraph(in, newGraph, nodesInFile);
  }
  if (in.failed()) return in.error();
  return {};
}

} // namespace hunch::ir
