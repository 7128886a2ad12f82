// Where paths meet, an object stays virtual if it is so on all of them, and its fields get phis. So do different
// objects that meet at a phi, if they are alike and nothing else refers to them. Otherwise each path allocates before
// it ends. A loop's head sees only the way in, and assumes that nothing changes; its back edges find out what does.

#include "optimizer/passes/escape/Walk.h"

#include "optimizer/Compilation.h"
#include <llvm/ADT/Sequence.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

/// How much more often the paths that would allocate must run than those that have, for a merge to be wasteful.
constexpr double kWastefulOdds = 3;

bool areAlike(const Node* a, const Node* b) { return a->payload == b->payload; }

} // namespace

/// One try at joining the edges that come from earlier blocks. A try that has allocated anything is stale.
class Walk::Merge {
public:
  Merge(Walk& walk, Block& block) : walk_(walk), block_(block) {
    for (const auto [edge, predecessor] : llvm::enumerate(block.predecessors))
      if (predecessor->id < block.id) edges_.push_back(edge);
    for (Node* value : walk.liveness_.atStartOf(block)) {
      root_ = value;
      if (Node* object = walk.valueOf(value); object->is(Op::Virtual)) mergeObjects(Values(edges_.size(), object));
    }
    for (Node* phi : block.phis) {
      root_ = phi;
      mergePhi(*phi);
    }
  }

  bool isStale() const { return isStale_; }

  void commit() {
    walk_.values_.insert(aliases_.begin(), aliases_.end());
    llvm::append_range(walk_.edits_, edits_);
    walk_.newPhis_.insert_range(phis_);
    if (headsLoop()) walk_.atLoopHead_[&block_] = heap_;
    walk_.paths_[block_.id].heap = std::move(heap_);
  }

private:
  /// One for each edge.
  using Values = llvm::SmallVector<Node*, 2>;

  bool headsLoop() const { return edges_.size() != block_.predecessors.size(); }
  Path& path(size_t index) const { return walk_.paths_[block_.predecessors[edges_[index]]->id]; }

  void mergePhi(Node& phi) {
    Values values;
    for (const size_t edge : edges_) values.push_back(walk_.valueOf(phi.inputs[edge]));
    if (llvm::none_of(values, [](const Node* value) { return value->is(Op::Virtual); })) return;
    if (Node* object = mergeObjects(values); object && !heap_.at(object)->real) {
      aliases_.emplace_back(&phi, object);
      return;
    }
    for (const auto [edge, real] : llvm::zip(edges_, realize(values))) edits_.emplace_back(&phi.inputs[edge], real);
  }

  Node* mergeField(const Values& values, bool changesInLoop) {
    if (Node* object = mergeObjects(values); object && !(changesInLoop && heap_.at(object)->real)) return object;
    return phiOf(realize(values), changesInLoop);
  }

  Node* phiOf(const Values& values, bool evenIfEqual) {
    if (!evenIfEqual && llvm::all_equal(values)) return values[0];
    Node* phi = phis_.emplace_back(walk_.graph_.newNode(Op::Phi, values[0]->result));
    phi->block = &block_;
    phi->inputs.assign(block_.predecessors.size(), phi);
    for (const auto [edge, value] : llvm::zip(edges_, values)) phi->inputs[edge] = value;
    return phi;
  }

  /// The one object that these become. Null if they are not all objects, or are different ones that cannot stay
  /// virtual.
  Node* mergeObjects(const Values& objects) {
    if (!llvm::all_of(objects, [](const Node* value) { return value->is(Op::Virtual); })) return nullptr;
    if (const auto known = merged_.find(objects); known != merged_.end()) return known->second;
    const bool isOne = llvm::all_equal(objects);
    const bool staysVirtual = mayStayVirtual(objects);
    if (!isOne && !staysVirtual) return nullptr;
    Node* object = merged_[objects] = isOne ? objects[0] : combine(objects);
    auto contents = std::make_shared<Contents>();
    heap_[object] = contents;
    if (!staysVirtual) {
      contents->real = phiOf(realize(objects), false);
      contents->real->stamp = object->stamp;
      return object;
    }
    llvm::SmallVector<std::shared_ptr<const Contents>, 2> incoming;
    for (const auto [index, each] : llvm::enumerate(objects)) {
      claimed_.insert({index, each});
      incoming.push_back(path(index).heap.at(each));
    }
    contents->locks = incoming[0]->locks;
    for (size_t field = 0; field < incoming[0]->values.size(); ++field) {
      Values values;
      for (const auto& each : incoming) values.push_back(each->values[field]);
      const bool isDoubted =
          walk_.knowledge_.doubtsElements && headsLoop() && object->type().isArray() && values[0]->result != Type::Ref;
      contents->values.push_back(mergeField(
          values, isDoubted || walk_.knowledge_.changingInLoop.contains({&block_, walk_.originOf(object), field})));
    }
    return object;
  }

  /// An object that is already part of another merged one has two names from here on, and only a real one can have
  /// those.
  bool mayStayVirtual(const Values& objects) const {
    if (walk_.knowledge_.realAtLoop.contains({&block_, walk_.originOf(objects[0])})) return false;
    return llvm::all_of(llvm::seq(objects.size()), [&](size_t index) {
      Node* object = objects[index];
      const Contents& contents = *path(index).heap.at(object);
      return !contents.real && areAlike(object, objects[0]) && contents.locks == path(0).heap.at(objects[0])->locks &&
             !claimed_.contains({index, object});
    });
  }

  Node* combine(const Values& objects) {
    llvm::SmallSetVector<const Node*, 4> origins;
    for (const Node* object : objects) origins.insert_range(walk_.origins_.at(object));
    return walk_.newObject(*objects[0], origins.getArrayRef());
  }

  Values realize(const Values& values) {
    if (!headsLoop()) noteWaste(values);
    Values real;
    for (const auto [index, value] : llvm::enumerate(values)) {
      isStale_ |= isVirtual(value, path(index).heap);
      real.push_back(walk_.realize(value, path(index)));
    }
    return real;
  }

  void noteWaste(const Values& values) {
    double often[2] = {};
    Block* rare = nullptr;
    for (const auto [index, value] : llvm::enumerate(values)) {
      const bool wouldAllocate = isVirtual(value, path(index).heap);
      often[wouldAllocate] += walk_.frequencies_[block_.predecessors[index]->id];
      if (!wouldAllocate) rare = block_.predecessors[index];
    }
    if (!rare || often[1] <= kWastefulOdds * often[0]) return;
    std::vector<WastefulMerge>& merges = walk_.wastefulMerges;
    if (merges.empty() || merges.back().block != &block_) merges.push_back({&block_, rare});
    merges.back().values.push_back(root_);
  }

  Walk& walk_;
  Block& block_;
  llvm::SmallVector<size_t, 2> edges_;
  Node* root_ = nullptr;
  bool isStale_ = false;
  std::map<Values, Node*> merged_;
  llvm::DenseSet<std::pair<size_t, Node*>> claimed_;

  Heap heap_;
  std::vector<std::pair<Node*, Node*>> aliases_;
  std::vector<std::pair<Node**, Node*>> edits_;
  std::vector<Node*> phis_;
};

/// Checks that what comes round a loop has the form that was assumed at its head, and completes the phis there.
class Walk::BackEdge {
public:
  BackEdge(Walk& walk, Block& latch, Block& head)
      : walk_(walk), head_(head), edge_(head.indexOfPredecessor(&latch)), assumed_(walk.atLoopHead_.at(&head)),
        path_(walk.paths_[latch.id]) {
    // Through a second way in, the objects could arrive in any state.
    if (!walk.dominators_.dominates(&head, &latch) && !assumed_.empty()) {
      for (const auto& [object, contents] : assumed_) walk.giveUp(object);
      return;
    }
    for (Node* value : walk.liveness_.atStartOf(head))
      if (Node* object = walk.valueOf(value); isVirtual(object, assumed_)) match(object, object);
    for (Node* phi : head.phis) {
      Node* arriving = walk.valueOf(phi->inputs[edge_]);
      if (Node* object = walk.values_.lookup(phi))
        match(object, arriving);
      else
        phis_.emplace_back(phi, arriving);
    }
    for (const auto& [phi, arriving] : phis_) {
      if (isVirtual(arriving, path_.heap) && holdsOnlyNumbers(arriving)) walk.wastefulLoops.insert(&head);
      walk.edits_.emplace_back(&phi->inputs[edge_], walk.realize(arriving, path_));
    }
    for (const auto& [object, arriving] : arrivals_)
      if (!isVirtual(arriving, path_.heap)) makeReal(object);
  }

private:
  bool holdsOnlyNumbers(Node* object) const {
    return llvm::none_of(path_.heap.at(object)->values, [](const Node* value) { return value->result == Type::Ref; });
  }

  void makeReal(Node* object) { walk_.knowledge_.realAtLoop.emplace(&head_, walk_.originOf(object)); }

  /// `object` is virtual at the head. What arrives in its place may be another, made in the loop.
  void match(Node* object, Node* arriving) {
    if (const Node* known = arrivals_.lookup(object)) {
      if (known != arriving) makeReal(object);
      return;
    }
    const Contents& assumed = *assumed_.at(object);
    if (!isVirtual(arriving, path_.heap) || !areAlike(object, arriving) ||
        path_.heap.at(arriving)->locks != assumed.locks || !arrived_.insert(arriving).second)
      return makeReal(object);
    arrivals_[object] = arriving;
    for (const auto [field, before, after] : llvm::enumerate(assumed.values, path_.heap.at(arriving)->values)) {
      if (before->block == &head_ && walk_.newPhis_.contains(before))
        phis_.emplace_back(before, after);
      else if (isVirtual(before, assumed_))
        match(before, after);
      else if (current(before, assumed_) != current(after, path_.heap))
        walk_.knowledge_.changingInLoop.emplace(&head_, walk_.originOf(object), field);
    }
  }

  Walk& walk_;
  Block& head_;
  const size_t edge_;
  const Heap& assumed_;
  Path& path_;
  llvm::DenseMap<Node*, Node*> arrivals_;
  llvm::DenseSet<Node*> arrived_;
  std::vector<std::pair<Node*, Node*>> phis_;
};

void Walk::join(Block& block) {
  for (;;) {
    Merge merge(*this, block);
    if (!merge.isStale()) return merge.commit();
  }
}

void Walk::closeLoop(Block& latch, Block& head) { const BackEdge checked(*this, latch, head); }

} // namespace hunch::optimizer
