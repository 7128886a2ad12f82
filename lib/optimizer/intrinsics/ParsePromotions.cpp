// A promotion with one value is a guard. With several, the instructions that follow are parsed once for each, since a
// value that met the others at a phi would no longer be a constant.
#include "optimizer/Fold.h"
#include "optimizer/build/MethodParser.h"
#include "profile/Contexts.h"
#include "profile/ObservedCall.h"

#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;
using runtime::Primitive;

namespace {

constexpr uint32_t kMostRepeatedBytes = 96;

bool promotes(const runtime::ResolvedCall* call) {
  return call && (call->method->primitive == Primitive::Promote || call->method->primitive == Primitive::PromoteClass);
}

} // namespace

MethodParser::Promotion MethodParser::readPromotion(runtime::Method& primitive, const Node* value) {
  const profile::ContextLink* link = profile::findContext(version_, bci(), primitive);
  if (!link || !link->observed) return {};
  Promotion promotion{.misses = link->observed->misses()};
  const runtime::RunningScope running(builder_.compilation.thread);
  for (const auto [seen, count] : link->observed->cache().counts()) {
    PromotedCase each{nullptr, nullptr, count};
    if (primitive.primitive == Primitive::PromoteClass && seen.bits() != 0)
      each.type = reinterpret_cast<runtime::Class*>(seen.bits());
    else
      each.constant = builder_.constant(primitive.resultType, seen);
    // The profile may mix many callers of this method; what cannot come from this one is left out.
    const runtime::Class* type = each.type ? each.type : each.constant->stamp.type;
    if (type && value->stamp.type && !type->isSubtypeOf(*value->stamp.type)) continue;
    // Null comes first, so that a class is read only after it.
    promotion.cases.insert(each.constant && each.constant->isNull() ? promotion.cases.begin() : promotion.cases.end(),
                           each);
    promotion.evidence += fmt::format("{}{} {} times", promotion.evidence.empty() ? "" : ", ",
                                      profile::describePromoted(primitive, seen), count);
  }
  return promotion;
}

uint32_t MethodParser::endOfSpecialization() const {
  const uint32_t limit = std::min(flow_.blocks()[block_].end, bci() + kMostRepeatedBytes);
  uint32_t end = instruction_.next();
  while (end < limit) {
    const bytecode::Instruction next = bytecode::decode(code_.bytes, end);
    if (bytecode::isInvoke(next.opcode) && promotes(runtime::peekCall(method_, end))) break;
    end = next.next();
  }
  return end;
}

Test MethodParser::matches(Node* value, const PromotedCase& expected) {
  if (expected.type) return builder_.hasClass(value, *expected.type);
  if (!isFloatingPoint(value->result)) return builder_.compare(Op::Equal, value, expected.constant);
  const Type bits = value->result == Type::Float ? Type::Int : Type::Long;
  return builder_.compare(Op::Equal, builder_.emit(Op::Bitcast, bits, {value}),
                          builder_.emit(Op::Bitcast, bits, {expected.constant}));
}

Node* MethodParser::specialize(Node* value, const PromotedCase& known) {
  if (known.type) return learn(value, {known.type, true, true});
  for (size_t i = 0; i < depth_; ++i)
    if (slots_[i] && unrefined(slots_[i]) == unrefined(value)) slots_[i] = known.constant;
  return known.constant;
}

void MethodParser::parsePromotion(runtime::Method& primitive, Nodes arguments) {
  Node* value = arguments[0];
  const bool isOfClass = primitive.primitive == Primitive::PromoteClass;
  if (value->isConstant() || unrefined(value)->is(Op::Object) ||
      (isOfClass && value->stamp.isExact && value->stamp.isNonNull))
    return push(value);
  const Promotion promotion = readPromotion(primitive, value);
  uint64_t remaining = promotion.misses;
  for (const PromotedCase& each : promotion.cases) remaining += each.count;
  if (promotion.cases.empty() || 2 * promotion.misses > remaining) return push(value);

  // A lost bet adds to the cache, so it is made again until that is full.
  const SpeculationKind kind = isOfClass ? SpeculationKind::PromotedClass : SpeculationKind::PromotedValue;
  const bool bets = promotion.misses == 0 && builder_.compilation.allows(kind, [&] { return betHere(kind); });
  const std::string label = labelIn(arguments[1]);
  const bool needsNonNull = promotion.cases.front().type != nullptr;
  if (bets && needsNonNull) guard(!builder_.isNull(value), kind, promotion.evidence, label);
  if (bets && promotion.cases.size() == 1) {
    guard(matches(value, promotion.cases.front()), kind, promotion.evidence, label);
    return push(specialize(value, promotion.cases.front()));
  }

  const bytecode::Instruction call = instruction_;
  const uint32_t end = endOfSpecialization();
  const auto before = std::tuple(slots_, depth_, depthBefore_, frameState(runtime::ResumeMode::Execute));
  std::vector<Edge> edges;
  const auto finishPath = [&](Node* result) {
    push(result);
    parseInstructions(call.next(), end);
    if (builder_.block) edges.push_back(leave(liveSlots(end, depth_)));
    instruction_ = call;
    std::tie(slots_, depth_, depthBefore_, stateBefore_) = before;
  };
  std::vector<Edge> generic;
  if (!bets && needsNonNull) generic.push_back({builder_.branch(!builder_.isNull(value), Builder::kLikely, 1), {}});
  for (const PromotedCase& each : promotion.cases) {
    remaining -= each.count;
    Block* other = nullptr;
    if (bets && &each == &promotion.cases.back())
      guard(matches(value, each), kind, promotion.evidence, label);
    else
      other = builder_.branch(matches(value, each), each.count + 1, remaining + 1);
    finishPath(specialize(value, each));
    builder_.block = other;
  }
  if (!bets) {
    generic.push_back(leave({}));
    merge(std::move(generic));
    finishPath(value);
  }
  if (edges.empty()) return;
  restore(merge(std::move(edges)));
  instruction_ = {.bci = end};
}

} // namespace hunch::optimizer
