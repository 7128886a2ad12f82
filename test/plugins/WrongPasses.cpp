// Five mistakes of the kinds that compilers make, on which `hunch fuzz`, `blame` and `reduce` are tested. Each leaves
// IR that verifies. They are a plugin, whose -XX:WrongPass= names the one to run.
#include "tiering/Plugins.h"

#include <bit>

namespace hunch::ir {

namespace {

/// Lets a guard share the state of the one before it, although a store lies between them.
void reuseStaleState(Graph& graph) {
  for (const Block* block : graph.blocks) {
    Node* earlier = nullptr;
    for (Node* node : block->nodes) {
      if (node->is(Op::Guard) && earlier) node->state = earlier;
      if (node->is(Op::Guard)) earlier = node->state;
    }
  }
}

/// Forgets the ints in the objects that a trap rebuilds.
void loseField(Graph& graph) {
  for (const Block* block : graph.blocks)
    for (const Node* node : block->nodes)
      if (node->state && node->state->is(Op::Snapshot))
        for (Node* contents : node->state->inputs)
          for (Node*& field : contents->inputs)
            if (field->result == Type::Int) field = graph.zero(Type::Int);
}

/// Trusts a pruned branch without checking it.
void dropGuard(Graph& graph) {
  for (Block* block : graph.blocks)
    std::erase_if(block->nodes, [&](const Node* node) {
      return node->is(Op::Guard) &&
             graph.speculations[node->speculation].kind == runtime::SpeculationKind::PrunedBranch;
    });
}

/// Divides by a power of two with a shift, which rounds a negative number the wrong way.
void foldWrongly(Graph& graph) {
  for (const Block* block : graph.blocks) {
    for (Node* node : block->nodes) {
      if (!node->is(Op::Div) || isFloatingPoint(node->result) || !node->inputs[1]->isConstant()) continue;
      const int64_t divisor = node->inputs[1]->bits();
      if (divisor < 0 || !std::has_single_bit(static_cast<uint64_t>(divisor))) continue;
      node->op = Op::Shr;
      node->inputs[1] = graph.intConstant(std::countr_zero(static_cast<uint64_t>(divisor)));
    }
  }
}

/// Hides one reference at each call from the collector.
void missReference(runtime::CompiledCode& code) {
  for (runtime::StackMap& site : code.stackMaps)
    if (!site.references.empty()) site.references = site.references.drop_back();
}

constexpr std::pair<std::string_view, void (*)(Graph&)> kWrongPasses[] = {{"stale-state", reuseStaleState},
                                                                          {"lost-field", loseField},
                                                                          {"dropped-guard", dropGuard},
                                                                          {"wrong-fold", foldWrongly}};

} // namespace

HUNCH_PLUGIN(plugins) {
  const std::string chosen = plugins.addText("WrongPass");
  if (chosen == "missed-reference") plugins.addCodePass(chosen, missReference);
  for (const auto& [name, pass] : kWrongPasses)
    if (name == chosen) plugins.addPass(name, [pass](optimizer::Compilation& compilation) { pass(compilation.graph); });
}

} // namespace hunch::ir
