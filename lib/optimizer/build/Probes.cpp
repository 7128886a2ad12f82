#include "optimizer/build/Probes.h"

#include "optimizer/build/Bets.h"

#include <fmt/format.h>
#include <llvm/ADT/Hashing.h>

// In a draft's words, each probe has its key and then its one count, or its three words if it watches a value. A key is
// a hash of the inlining path, with the purpose in its lowest bits. Two paths that collide only share a probe.

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr unsigned kPurposeBits = 3;
constexpr int32_t kThresholdToEvidence = 50;
constexpr int32_t kThresholdToCalls = 5000;
/// The entry is at no instruction.
constexpr auto kEntryKey = static_cast<uint64_t>(Probes::Purpose::Entry);

bool watchesValue(uint64_t key) {
  return static_cast<Probes::Purpose>(key % (1U << kPurposeBits)) >= Probes::Purpose::Value;
}

} // namespace

void Probes::begin() {
  const std::vector<uint64_t>& words = scope_.builder.compilation.draftProbes;
  for (uint32_t at = 0; at < words.size(); at += watchesValue(words[at]) ? 4 : 2)
    scope_.builder.probes[words[at]] = at + 1;
  count(Purpose::Entry);
}

// A guest has a profile for each of its own instructions already.
bool Probes::isEmitting() const {
  return scope_.graph.meter && scope_.graph.meter->hasProbes && !scope_.isInGuest && !scope_.builder.isScouting;
}

uint64_t Probes::keyOf(Purpose purpose, const runtime::Method* callee) const {
  if (purpose == Purpose::Entry) return kEntryKey;
  llvm::hash_code hash = llvm::hash_value(callee);
  for (const Scope* scope = &scope_; scope; scope = scope->caller)
    hash = llvm::hash_combine(hash, &scope->method, scope->bci());
  // The map reserves two keys that have the highest bit.
  return (static_cast<uint64_t>(hash) >> (kPurposeBits + 1) << kPurposeBits) | static_cast<uint64_t>(purpose);
}

void Probes::emit(uint64_t key, Nodes watched) {
  std::vector<uint64_t>& words = scope_.graph.meter->probes;
  const auto [entry, isNew] = scope_.builder.probes.try_emplace(key, words.size() + 1);
  if (isNew) words.insert(words.end(), {key, 0});
  if (isNew && !watched.empty()) words.insert(words.end(), {0, UINT64_MAX});
  // It does not count against the inlining budget, which would make the draft's paths differ from its successor's.
  scope_.builder.block->append(scope_.graph.newNode(Op::Probe, Type::Void, watched, SlotIndex{entry->second}));
}

const uint64_t* Probes::find(Purpose purpose, const runtime::Method* callee) const {
  if (scope_.builder.compilation.draftProbes.empty()) return nullptr;
  const auto found = scope_.builder.probes.find(keyOf(purpose, callee));
  return found == scope_.builder.probes.end() ? nullptr : &scope_.builder.compilation.draftProbes[found->second];
}

void Probes::count(Purpose purpose, const runtime::Method* callee) {
  if (isEmitting()) emit(keyOf(purpose, callee), {});
}

std::optional<uint64_t> Probes::countOf(Purpose purpose, const runtime::Method* callee) const {
  const uint64_t* words = find(purpose, callee);
  return words ? std::optional(*words) : std::nullopt;
}

uint64_t Probes::entries() const { return countOf(Purpose::Entry).value_or(0); }

bool Probes::isEvidence(uint64_t runs) const {
  return std::cmp_greater(runs, scope_.flags.PolishThreshold / kThresholdToEvidence);
}

bool Probes::hasSeenWholeCalls() const {
  return std::cmp_greater(entries(), 1 + (scope_.flags.PolishThreshold / kThresholdToCalls));
}

std::optional<Probes::Values> Probes::watch(Purpose purpose, llvm::function_ref<Node*()> makeValue) {
  if (isEmitting()) {
    Node* value = makeValue();
    emit(keyOf(purpose), {value->result == Type::Long ? value : scope_.builder.emit(Op::Convert, Type::Long, {value})});
  }
  const uint64_t* words = find(purpose);
  if (!words || !isEvidence(words[0])) return std::nullopt;
  return Values{words[0], words[1], words[2]};
}

Node* Probes::betOnValue(Node* value, SpeculationKind kind) {
  Bets bets(scope_);
  if (value->isConstant() || !bets.allows(kind)) return value;
  const std::optional<Values> seen = watch(Purpose::Value, [&] { return value; });
  if (!seen || !seen->isSettled()) return value;
  const auto bits = static_cast<int64_t>(seen->anyBits);
  Node* constant =
      scope_.graph.constant(value->result, value->result == Type::Int ? int64_t{static_cast<int32_t>(bits)} : bits);
  bets.guard(scope_.builder.compare(Op::Equal, value, constant), kind,
             fmt::format("{} all {} times in the draft", bits, seen->runs));
  return constant;
}

std::optional<std::pair<runtime::Class*, std::string>> Probes::findSettledClass(Node* object) {
  if (!scope_.flags.BetOnSettledTypes || !scope_.flags.UseTypeProfile ||
      !Bets(scope_).allows(SpeculationKind::SettledType))
    return std::nullopt;
  const std::optional<Values> seen = watch(Purpose::Value, [&] { return scope_.builder.classOf(object); });
  runtime::Class* type = seen && seen->isSettled() ? scope_.view.classes.classAt(seen->anyBits) : nullptr;
  if (!type || (object->stamp.type && !type->isSubtypeOf(*object->stamp.type))) return std::nullopt;
  return std::pair(type, fmt::format("{} all {} times in the draft", type->externalName(), seen->runs));
}

} // namespace hunch::optimizer
