#include "optimizer/Leftovers.h"

#include "optimizer/passes/Loops.h"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

/// For each run of the method.
constexpr double kLeastFrequency = 0.01;

/// The method that an Invoke names, or null if the call has not been linked.
const runtime::Method* calleeOf(const Node& call) {
  if (const runtime::MethodVersion* version = call.knownCallee()) return version->method;
  return call.inputs[0]->is(Op::Dispatch) ? call.inputs[0]->as<NamedMethod>().method : nullptr;
}

class Explainer {
public:
  explicit Explainer(const Compilation& compilation) : compilation_(compilation), graph_(compilation.graph) {
    for (const Block* block : graph_.blocks)
      for (const Node* node : llvm::concat<Node* const>(block->phis, block->nodes))
        for (const Node* input : node->inputs)
          if (input->result == Type::Ref) users_[input].push_back(node);
  }

  Leftover explainCall(const Node& call, double runs) const {
    Leftover leftover{true, placeOf(call), "", "", {}, runs};
    const runtime::CodePosition site = leftover.path.front();
    const runtime::Method* callee = calleeOf(call);
    leftover.subject = callee ? callee->qualifiedName() : "a method";
    if (call.knownCallee())
      leftover.reason = whyNotInlined(site, *callee);
    else
      leftover.reason = callee ? whyVirtual(site) : "not yet linked";
    return leftover;
  }

  Leftover explainAllocation(const Node& allocation, double runs) const {
    Leftover leftover{false, placeOf(allocation), allocation.type().externalName(), "", {}, runs};
    const int64_t longest = compilation_.longestVirtualArray();
    if (!compilation_.flags.DoEscapeAnalysis)
      leftover.reason = "escape analysis is off";
    else if (allocation.type().isArray() && !allocation.inputs[0]->isConstant())
      leftover.reason = "its length is not a constant";
    else if (allocation.type().isArray() && allocation.inputs[0]->bits() > longest)
      leftover.reason = fmt::format("too large: it has more than {} elements", longest);
    else
      findEscape(allocation, leftover);
    return leftover;
  }

private:
  InliningPath placeOf(const Node& node) const {
    return node.origin != 0 ? pathOf(graph_.origins, node.origin) : ir::pathOf(node.state);
  }

  std::string whyNotInlined(runtime::CodePosition site, const runtime::Method& callee) const {
    for (const InliningDecision& decision : compilation_.inlining)
      if (!decision.verdict.inlines() && decision.callee == &callee && decision.call == site)
        return fmt::format("{}{}", decision.verdict.words(),
                           decision.calleeBytes != 0 ? fmt::format(" ({} bytes)", decision.calleeBytes) : "");
    return "a case that its intrinsic does not cover";
  }

  std::string whyVirtual(runtime::CodePosition site) const {
    if (!compilation_.flags.UseTypeProfile || !compilation_.speculates) return "no bet on its receiver is allowed";
    const profile::ProfileSnapshot* profile = compilation_.view.profiles.find(*site.version);
    if (!profile || !ProfileView::recordsTypesAt(site)) return "its receivers are not profiled";
    const profile::ProfileSnapshot::Types types = profile->typesAt(site.bci);
    if (types.total == 0) return "never executed";
    std::vector<std::string> shares;
    const auto add = [&](const std::string& name, uint64_t count) {
      if (count != 0) shares.push_back(fmt::format("{} {:.0f}%", name, 100.0 * count / types.total));
    };
    for (const auto& [type, count] : types.receivers) add(type->externalName(), count);
    add("others", types.others);
    return fmt::format("{}: {}", shares.size() > 2 ? "too many receivers" : "a receiver other than those inlined",
                       fmt::join(shares, ", "));
  }

  /// Empty if the use needs no real object.
  static std::string describeEscape(const Node& user, const Node* object) {
    switch (user.op) {
    case Op::Invoke:
    case Op::TailInvoke: {
      const runtime::Method* callee = calleeOf(user);
      return "escapes into a call of " + (callee ? callee->qualifiedName() : "a method");
    }
    case Op::CallRuntime:
    case Op::CallLeaf: return fmt::format("escapes into the runtime ({})", user.helper().name);
    case Op::Return: return "escapes as the method's result";
    case Op::StoreField:
      return user.inputs.back() == object ? "escapes into the field " + user.field().qualifiedName() : "";
    case Op::StoreElement:
      if (user.inputs.back() == object) return "escapes into an array";
      [[fallthrough]];
    case Op::LoadElement: return user.inputs[1]->isConstant() ? "" : "an index into it is not a constant";
    case Op::CopyElements: return "escapes into a copy of array elements";
    case Op::LoadRaw:
    case Op::StoreRaw:
    case Op::ExchangeRaw: return "escapes through Unsafe or a VarHandle";
    default: return "";
    }
  }

  void findEscape(const Node& allocation, Leftover& leftover) const {
    llvm::SmallSetVector<const Node*, 4> aliases;
    aliases.insert(&allocation);
    for (size_t i = 0; i < aliases.size(); ++i) {
      for (const Node* user : users_.lookup(aliases[i])) {
        if (user->is(Op::Phi) || user->is(Op::Select)) aliases.insert(user);
        leftover.reason = describeEscape(*user, aliases[i]);
        if (leftover.reason.empty()) continue;
        leftover.escape = placeOf(*user);
        return;
      }
    }
    leftover.reason = aliases.size() > 1 ? "it merges with another object" : "its lock or its identity is needed";
  }

  const Compilation& compilation_;
  const Graph& graph_;
  llvm::DenseMap<const Node*, llvm::SmallVector<const Node*, 4>> users_;
};

} // namespace

std::vector<Leftover> explainLeftovers(const Compilation& compilation) {
  const Graph& graph = compilation.graph;
  const profile::ProfileSnapshot* root = compilation.view.profiles.find(graph.version);
  if (!root) return {}; // A plugin's compiler has built no graph.
  const auto invocations = static_cast<double>(std::max<uint64_t>(root->invocations(), 1));
  const std::vector<double> frequencies = estimateFrequencies(graph, findLoops(graph, Dominators(graph)));
  const Explainer explainer(compilation);
  std::vector<Leftover> leftovers;
  for (const Block* block : graph.blocks) {
    if (frequencies[block->id] < kLeastFrequency) continue;
    const double runs = frequencies[block->id] * invocations;
    for (const Node* node : block->nodes) {
      if (node->isInvoke()) leftovers.push_back(explainer.explainCall(*node, runs));
      if (effectsOf(*node).allocates && node->origin != 0)
        leftovers.push_back(explainer.explainAllocation(*node, runs));
    }
  }
  return leftovers;
}

} // namespace hunch::optimizer
