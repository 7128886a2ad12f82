#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// Lets a draft profile for the code that will replace it. A method's own profile is of its first few thousand calls,
/// from all its callers. A probe sees hundreds of thousands of later runs, and only those along one inlining path.
///
/// Each function is for the scope's current instruction, and is called alike in both compilations. In a draft it emits
/// the probe, and in the draft's successor it reads that.
class Probes {
public:
  enum class Purpose : uint8_t { Entry, Taken, NotTaken, Call, Value, Width };

  /// What a value has been.
  struct Values {
    uint64_t runs;
    uint64_t anyBits; ///< Those that some value had.
    uint64_t allBits; ///< Those that every value had.

    bool isSettled() const { return anyBits == allBits; }
  };

  explicit Probes(Scope& scope) : scope_(scope) {}

  /// Call it once, before any other, at the start of the root's graph.
  void begin();

  /// One instruction may have several calls, which `callee` tells apart.
  void count(Purpose purpose, const runtime::Method* callee = nullptr);
  /// Nothing if the draft had no such probe.
  std::optional<uint64_t> countOf(Purpose purpose, const runtime::Method* callee = nullptr) const;
  /// That of the draft's entry.
  uint64_t entries() const;
  /// Whether so many runs are enough to bet on.
  bool isEvidence(uint64_t runs) const;
  /// Whether the draft was called often enough to show that a path is never taken. One long call has yet to leave its
  /// loops.
  bool hasSeenWholeCalls() const;

  /// For an Int or a Long, which `makeValue` emits only for a draft. Gives nothing unless there is enough evidence.
  std::optional<Values> watch(Purpose purpose, llvm::function_ref<ir::Node*()> makeValue);

  /// Bets that an Int or a Long is what it has always been, and returns that constant. Otherwise returns the value.
  ir::Node* betOnValue(ir::Node* value, runtime::SpeculationKind kind);
  /// The one class that an object has had, with the evidence, if a bet on that is allowed. The object is not null.
  std::optional<std::pair<runtime::Class*, std::string>> findSettledClass(ir::Node* object);

private:
  bool isEmitting() const;
  uint64_t keyOf(Purpose purpose, const runtime::Method* callee = nullptr) const;
  void emit(uint64_t key, Nodes watched);
  /// Null if there is none.
  const uint64_t* find(Purpose purpose, const runtime::Method* callee = nullptr) const;

  Scope& scope_;
};

} // namespace hunch::optimizer
