#include "optimizer/Leftovers.h"

#include "bytecode/Code.h"
#include "optimizer/passes/Loops.h"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

/// For each run of the method.
constexpr double kLeastFrequency = 0.01;

InliningPath pathOfState(const Node* state) {
  InliningPath path;
  for (; state; state = state->state)
    if (state->is(Op::Frame)) path.push_back({state->version, static_cast<uint32_t>(state->number)});
  return path;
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
    Leftover leftover{true, pathOfState(call.state), "", "", {}, runs};
    const runtime::CodePosition site = leftover.path.front();
    if (call.version) {
      leftover.subject = call.version->method->qualifiedName();
      leftover.reason = whyNotInlined(site, *call.version->method);
    } else if (call.inputs[0]->is(Op::Dispatch)) {
      leftover.subject = call.inputs[0]->method->qualifiedName();
      leftover.reason = whyVirtual(site);
    } else {
      leftover.subject = "a method";
      leftover.reason = "not yet linked";
    }
    return leftover;
  }

  Leftover explainAllocation(const Node& allocation, double runs) const {
    Leftover leftover{false, placeOf(allocation), allocation.type->externalName(), "", {}, runs};
    const int64_t longest = compilation_.flags.EliminateAllocationArraySizeLimit;
    if (!compilation_.flags.DoEscapeAnalysis)
      leftover.reason = "escape analysis is off";
    else if (allocation.type->isArray() && !allocation.inputs[0]->isConstant())
      leftover.reason = "its length is not a constant";
    else if (allocation.type->isArray() && allocation.inputs[0]->number > longest)
      leftover.reason = fmt::format("too large: it has more than {} elements", longest);
    else
      findEscape(allocation, leftover);
    return leftover;
  }

private:
  InliningPath placeOf(const Node& node) const {
    return node.origin != 0 ? pathOf(graph_.origins[node.origin - 1]) : pathOfState(node.state);
  }

  std::string whyNotInlined(runtime::CodePosition site, const runtime::Method& callee) const {
    for (const InliningDecision& decision : compilation_.inlining)
      if (!decision.isInlined && decision.callee == &callee && decision.call == site)
        return fmt::format("{}{}", decision.reason,
                           callee.code() ? fmt::format(" ({} bytes)", callee.code()->bytes.size()) : "");
    return "a case that its intrinsic does not cover";
  }

  std::string whyVirtual(runtime::CodePosition site) const {
    if (!compilation_.flags.UseTypeProfile || !compilation_.speculates) return "no bet on its receiver is allowed";
    const auto profile = compilation_.profiles.find(site.version);
    if (profile == compilation_.profiles.end() ||
        !profile::recordsTypes(bytecode::Opcode{site.version->code().bytes[site.bci]}))
      return "its receivers are not profiled";
    const profile::ProfileSnapshot::Types types = profile->second.typesAt(site.bci);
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
    case Op::Invoke: {
      const runtime::Method* callee = user.inputs[0]->is(Op::Dispatch) ? user.inputs[0]->method
                                      : user.version                   ? user.version->method
                                                                       : nullptr;
      return "escapes into a call of " + (callee ? callee->qualifiedName() : "a method");
    }
    case Op::CallRuntime:
    case Op::CallLeaf: return fmt::format("escapes into the runtime ({})", user.slowPath->name);
    case Op::Return: return "escapes as the method's result";
    case Op::StoreField:
      return user.inputs.back() == object ? "escapes into the field " + user.field->qualifiedName() : "";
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

InliningPath pathOf(const Origin& origin) {
  InliningPath path = pathOfState(origin.caller);
  path.insert(path.begin(), origin.position);
  return path;
}

std::vector<Leftover> explainLeftovers(const Compilation& compilation) {
  const Graph& graph = compilation.graph;
  const auto root = compilation.profiles.find(&graph.version);
  if (root == compilation.profiles.end()) return {}; // A plugin's compiler has built no graph.
  const auto invocations = static_cast<double>(std::max<uint64_t>(root->second.invocations(), 1));
  const std::vector<double> frequencies = estimateFrequencies(graph, findLoops(graph, Dominators(graph)));
  const Explainer explainer(compilation);
  std::vector<Leftover> leftovers;
  for (const Block* block : graph.blocks) {
    if (frequencies[block->id] < kLeastFrequency) continue;
    const double runs = frequencies[block->id] * invocations;
    for (const Node* node : block->nodes) {
      if (node->is(Op::Invoke)) leftovers.push_back(explainer.explainCall(*node, runs));
      if (node->allocates() && node->origin != 0) leftovers.push_back(explainer.explainAllocation(*node, runs));
    }
  }
  return leftovers;
}

} // namespace hunch::optimizer
