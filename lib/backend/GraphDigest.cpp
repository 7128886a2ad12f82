#include "backend/GraphDigest.h"

#include "ir/Graph.h"
#include "ir/StateEncoder.h"
#include "support/Check.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

namespace hunch::backend {

namespace {

using namespace ir;

class Digester {
public:
  Digester(const Graph& graph, runtime::CompiledCode& code) : graph_(graph), code_(code), numbers_(graph.nodeCount()) {}

  GraphDigest run() {
    uint32_t count = 0;
    for (const Block* block : graph_.blocks)
      for (const Node* node : llvm::concat<Node* const>(block->phis, block->nodes)) numbers_[node->id] = ++count;
    words_.reserve(size_t{count} * kUsualWordsOfNode);
    put(graph_.wantsCodeMap);
    for (const Block* block : graph_.blocks) putBlock(*block);

    const llvm::XXH128_hash_t hash =
        llvm::xxh3_128bits({reinterpret_cast<const uint8_t*>(words_.data()), words_.size() * sizeof(uint32_t)});
    return {{hash.low64, hash.high64}, std::move(symbols_)};
  }

private:
  static constexpr size_t kUsualWordsOfNode = 16;

  template <class... Values>
  void put(Values... values) {
    const auto putOne = [&](auto value) {
      words_.push_back(static_cast<uint32_t>(value));
      if constexpr (sizeof(value) > sizeof(uint32_t)) words_.push_back(static_cast<uint64_t>(value) >> 32);
    };
    (putOne(values), ...);
  }

  void putLength(const auto& list) { put(static_cast<uint32_t>(list.size())); }

  void putBlock(const Block& block) {
    for (const auto* edges : {&block.predecessors, &block.successors}) {
      putLength(*edges);
      for (const Block* other : *edges) put(other->id);
    }
    putLength(block.weights);
    for (const uint64_t weight : block.weights) put(weight);
    putLength(block.cases);
    for (const auto [key, successor] : block.cases) put(key, successor);
    put(block.phis.size() + block.nodes.size());
    for (const Node* node : llvm::concat<Node* const>(block.phis, block.nodes)) putNode(*node);
  }

  void putNode(const Node& node) {
    put(node.op, node.result, node.origin,
        (node.isVolatile ? 1 : 0) | (node.neverWraps ? 2 : 0) | (node.isImplicit ? 4 : 0) |
            (node.stamp.isNonNull ? 8 : 0) | (node.state ? 16 : 0));
    std::visit([&](const auto& payload) { putPayload(payload); }, node.payload);
    putValues(node.inputs);
    if (node.state && node.is(Op::Call)) putValues(encodeState(node, code_));
  }

  void putValues(const auto& values) {
    putLength(values);
    for (const Node* value : values) {
      put(numbers_[value->id]);
      if (numbers_[value->id] != 0) continue;
      put(value->op, value->result);
      std::visit([&](const auto& payload) { putPayload(payload); }, value->payload);
    }
  }

  // Each payload is taken apart whole, so that a new member does not compile until it has been added here.
  void putPayload(None) {}
  void putPayload(MathFunction function) { put(function); }
  template <class Payload>
    requires llvm::is_one_of<Payload, Bits, SlotIndex, ValueType, NanResult, Shift>::value
  void putPayload(const Payload& payload) {
    const auto [value] = payload;
    put(value);
  }
  void putPayload(const Place& place) {
    const auto [isInThread, scale, offset] = place;
    put(isInThread, scale, offset);
  }
  void putPayload(const Region& region) {
    const auto [kind, element, field] = region;
    put(kind, element, fields_.try_emplace(field, fields_.size()).first->second);
  }
  void putPayload(const Access& access) {
    const auto [place, storage, ordering, region] = access;
    putPayload(place);
    put(storage, ordering);
    putPayload(region);
  }
  void putPayload(const CallForm& form) {
    // The sweep's site is only in the state.
    [[maybe_unused]] const auto [convention, writes, isCold, sweepSite, region] = form;
    put(convention, writes, isCold);
    putPayload(region);
  }
  void putPayload(const Symbol& symbol) {
    const auto [entry, isNew] = placeOfSymbol_.try_emplace(symbol.address(), symbols_.size());
    if (isNew) symbols_.push_back(symbol);
    put(entry->second, symbol.range());
  }
  template <class Payload>
    requires llvm::is_one_of<Payload, ConstantObject, VirtualObject, ResumePoint, HeldLocks, NamedClass, NamedMethod,
                             NamedField, ThreadOffset, Helper, StackBytes, ExpectedValue>::value
  void putPayload(const Payload&) {
    fatal("a lowered graph has a payload that the back end does not take");
  }

  const Graph& graph_;
  runtime::CompiledCode& code_;
  std::vector<uint32_t> numbers_; ///< By node id: its place among the nodes of the blocks, from 1.
  std::vector<uint32_t> words_;
  std::vector<Symbol> symbols_;
  llvm::DenseMap<uintptr_t, uint32_t> placeOfSymbol_;
  llvm::DenseMap<const void*, uint32_t> fields_;
};

} // namespace

GraphDigest digestGraph(const ir::Graph& graph, runtime::CompiledCode& code) { return Digester(graph, code).run(); }

} // namespace hunch::backend
