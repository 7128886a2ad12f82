#include "lab/report/CallTree.h"

#include "lab/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace hunch::lab {

namespace {

FrameKind kindOf(const Frame& frame) {
  if (frame.isNative) return FrameKind::Native;
  if (frame.tier == kOptimizingTier) return frame.isInlined ? FrameKind::Inlined : FrameKind::Optimized;
  return frame.tier == 0 ? FrameKind::Interpreted : FrameKind::Baseline;
}

class TreeBuilder {
public:
  explicit TreeBuilder(const LambdaNames& lambdas) : lambdas_(lambdas) { tree.nodes.push_back({.name = "all"}); }

  CallTree tree;

  void add(const Sample& sample) {
    size_t node = 0;
    tree.nodes[0].ms += sample.ms;
    if (sample.work != Work::Collector)
      for (const Frame* frame : llvm::reverse(sample.stack))
        if (!frame->isHidden || !frame->isInlined)
          node = enter(node, frame->place.method, kindOf(*frame), &frame->place, sample.ms);
    if (node == 0 || sample.work == Work::Runtime || sample.work == Work::Exception)
      node = enter(node, nameOf(sample.work), FrameKind::Vm, nullptr, sample.ms);
    tree.nodes[node].ownMs += sample.ms;
  }

private:
  size_t enter(size_t parent, std::string_view name, FrameKind kind, const Place* place, double ms) {
    const auto [child, isNew] = children_.try_emplace({parent, kind, name}, tree.nodes.size());
    if (isNew) tree.nodes.push_back({.parent = parent, .name = lambdas_.applyTo(name), .kind = kind, .place = place});
    tree.nodes[child->second].ms += ms;
    return child->second;
  }

  const LambdaNames& lambdas_;
  std::map<std::tuple<size_t, FrameKind, std::string_view>, size_t> children_;
};

std::string collapsedName(const CallTree::Node& node) {
  constexpr std::string_view kMarks[] = {"_[0]", "_[1]", "_[j]", "_[i]", "", "_[k]"};
  std::string name = makePrintable(node.name);
  std::ranges::replace_if(name, [](char letter) { return letter == ';' || letter == '\n' || letter == ' '; }, '_');
  return name.append(kMarks[static_cast<size_t>(node.kind)]);
}

} // namespace

CallTree makeCallTree(const RunLog& log) {
  TreeBuilder builder(log.lambdas);
  for (const Sample& sample : log.samples.times) builder.add(sample);
  return std::move(builder.tree);
}

std::string formatCollapsed(const CallTree& tree) {
  std::vector<std::string> names;
  names.reserve(tree.nodes.size());
  for (const CallTree::Node& node : tree.nodes) names.push_back(collapsedName(node));

  std::string text;
  for (size_t leaf = 1; leaf < tree.nodes.size(); ++leaf) {
    if (tree.nodes[leaf].ownMs == 0) continue;
    std::vector<size_t> path;
    for (size_t node = leaf; node != 0; node = tree.nodes[node].parent) path.push_back(node);
    for (const size_t node : llvm::reverse(path)) text.append(names[node]).push_back(node == leaf ? ' ' : ';');
    text += fmt::format("{:.0f}\n", std::ceil(tree.nodes[leaf].ownMs));
  }
  return text;
}

} // namespace hunch::lab
