#include "optimizer/intrinsics/Promotion.h"

#include "optimizer/Fold.h"
#include "optimizer/build/Bets.h"
#include "optimizer/build/BytecodeWalker.h"

#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;
using runtime::Primitive;

namespace {

using Promoted = ConstantView::Promoted;

constexpr uint32_t kMostRepeatedBytes = 96;

bool promotes(const runtime::ResolvedCall* call) {
  return call && (call->method->primitive == Primitive::Promote || call->method->primitive == Primitive::PromoteClass);
}

class Promotion {
public:
  Promotion(Scope& scope, runtime::Method& primitive, Nodes arguments)
      : scope_(scope), builder_(scope.builder), value_(arguments[0]), label_(scope.view.constants.textOf(arguments[1])),
        kind_(primitive.primitive == Primitive::PromoteClass ? SpeculationKind::PromotedClass
                                                             : SpeculationKind::PromotedValue) {
    const ConstantView::PromotionCache cache = scope.view.constants.promotionsAt(scope.position(), primitive);
    misses_ = total_ = cache.misses;
    for (const Promoted& entry : cache.entries) addCase(entry);
  }

  void parse() {
    if (cases_.empty() || 2 * misses_ > total_) return scope_.frame.push(value_);
    // A lost bet adds to the cache, so it is made again until that is full.
    const bool bets = misses_ == 0 && Bets(scope_).allowsAgain(kind_);
    if (bets && needsNonNull()) guard(!builder_.isNull(value_));
    if (!bets || cases_.size() > 1) return repeatForEachCase(bets);
    guard(matches(cases_.front()));
    scope_.frame.push(specialize(cases_.front()));
  }

private:
  void addCase(const Promoted& entry) {
    // The profile may mix many callers of this method; what cannot come from this one is left out.
    const runtime::Class* type = entry.type ? entry.type : entry.constant->stamp.type;
    if (type && value_->stamp.type && !type->isSubtypeOf(*value_->stamp.type)) return;
    // Null comes first, so that a class is read only after it.
    cases_.insert(entry.constant && entry.constant->isNull() ? cases_.begin() : cases_.end(), entry);
    total_ += entry.count;
    evidence_ += fmt::format("{}{} {} times", evidence_.empty() ? "" : ", ", entry.description, entry.count);
  }

  bool needsNonNull() const { return cases_.front().type != nullptr; }
  void guard(Test test) { Bets(scope_).guard(test, kind_, evidence_, label_); }

  Test matches(const Promoted& expected) {
    if (expected.type) return builder_.hasClass(value_, *expected.type);
    if (!isFloatingPoint(value_->result)) return builder_.compare(Op::Equal, value_, expected.constant);
    const Type bits = value_->result == Type::Float ? Type::Int : Type::Long;
    return builder_.compare(Op::Equal, builder_.emit(Op::Bitcast, bits, {value_}),
                            builder_.emit(Op::Bitcast, bits, {expected.constant}));
  }

  Node* specialize(const Promoted& known) {
    if (known.type) return scope_.frame.learn(value_, {known.type, true, true});
    scope_.frame.substitute(value_, known.constant);
    return known.constant;
  }

  /// The repeated code ends with its block, or at the next promotion, which would multiply the copies.
  uint32_t endOfRepeatedCode() const {
    const uint32_t limit = std::min(scope_.blocks.end(), scope_.bci() + kMostRepeatedBytes);
    uint32_t end = scope_.instruction().next();
    while (end < limit) {
      const bytecode::Instruction next = bytecode::decode(scope_.body.code.bytes, end);
      if (bytecode::isInvoke(next.opcode) && promotes(scope_.view.links.callAt(scope_.method, end))) break;
      end = next.next();
    }
    return end;
  }

  /// Unless it `bets` that there is no other case, the others get a generic copy.
  void repeatForEachCase(bool bets) {
    AbstractFrame& frame = scope_.frame;
    const uint32_t end = endOfRepeatedCode();
    const AbstractFrame::Contents before = frame.save();
    std::vector<Edge> edges;
    const auto finishPath = [&](Node* result) {
      frame.push(result);
      BytecodeWalker(scope_).walkInstructions(before.instruction.next(), end);
      if (builder_.block) edges.push_back(leave(builder_, frame.liveSlots(end)));
      frame.restore(before);
    };

    std::vector<Edge> generic;
    if (!bets && needsNonNull())
      generic.push_back({builder_.branch(!builder_.isNull(value_), Builder::kLikely, 1), {}});
    uint64_t remaining = total_;
    for (const Promoted& each : cases_) {
      remaining -= each.count;
      Block* other = nullptr;
      if (bets && &each == &cases_.back())
        guard(matches(each));
      else
        other = builder_.branch(matches(each), each.count + 1, remaining + 1);
      finishPath(specialize(each));
      builder_.block = other;
    }
    if (!bets) {
      generic.push_back(leave(builder_, {}));
      merge(builder_, std::move(generic));
      finishPath(value_);
    }
    if (edges.empty()) return;
    frame.setSlots(merge(builder_, std::move(edges)));
    frame.begin({.bci = end}); // An instruction of no length, so the walker goes on at `end`.
  }

  Scope& scope_;
  Builder& builder_;
  Node* const value_;
  const std::string label_;
  const SpeculationKind kind_;
  std::vector<Promoted> cases_;
  uint64_t misses_ = 0;
  uint64_t total_ = 0;
  std::string evidence_;
};

} // namespace

void parsePromotion(Scope& scope, runtime::Method& primitive, Nodes arguments) {
  Node* value = arguments[0];
  const bool hasKnownClass = value->stamp.isExact && value->stamp.isNonNull;
  if (isKnownValue(value) || (primitive.primitive == Primitive::PromoteClass && hasKnownClass))
    return scope.frame.push(value);
  Promotion(scope, primitive, arguments).parse();
}

} // namespace hunch::optimizer
