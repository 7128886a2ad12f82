#include "optimizer/build/guests/LoopEntry.h"

#include "optimizer/Fold.h"
#include "optimizer/build/Allocator.h"
#include "optimizer/build/Bets.h"
#include "optimizer/build/BuildGraph.h"
#include "optimizer/build/BytecodeWalker.h"
#include "optimizer/build/guests/Confinement.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr size_t kMostParts = 16;

bool canBeCopied(const Compilation& compilation, const Node& value) {
  if (!value.is(Op::NewYoung) && !value.is(Op::New) && !value.is(Op::NewArray)) return false;
  if (!value.type().isArray())
    return !value.type().hasFinalizer && value.type().referenceStrength == heap::ReferenceStrength::None;
  return value.inputs[0]->isConstant() && value.inputs[0]->bits() >= 0 &&
         value.inputs[0]->bits() <= compilation.longestVirtualArray();
}

class Recovery {
public:
  explicit Recovery(Scope& root)
      : root_(root), builder_(root.builder), graph_(root.graph), slots_(root.frame.slots()), real_(slots_) {}

  void run(const Slots& scouted) {
    for (const auto [slot, expected] : llvm::enumerate(scouted)) {
      if (!expected || slots_[slot] != real_[slot]) continue;
      Node* value = unrefined(expected);
      if (canBeCopied(builder_.compilation, *value))
        copy(*value, slot);
      else if (Node* constant = constantFor(value, slot))
        slots_[slot] = expect(real_[slot], constant);
    }
    root_.frame.setSlots(slots_);
  }

private:
  /// An int that starts as a constant and changes in the loop may be a constant at each of the guest's positions.
  Node* constantFor(Node* scouted, size_t slot) {
    if (isKnownValue(scouted) && !isFloatingPoint(scouted->result)) return scouted;
    while (scouted->is(Op::Phi) && !scouted->inputs.empty()) scouted = scouted->inputs[0];
    return scouted->isConstant() && scouted->result == Type::Int ? steadyValueAt({static_cast<uint32_t>(slot)})
                                                                 : nullptr;
  }

  Node* steadyValueAt(profile::GuestPositions::Place place) {
    if (!graph_.version.isForPosition()) return nullptr;
    const std::optional<int32_t> value = root_.view.guests.steadyValueAt(graph_.version, place);
    return value ? graph_.intConstant(*value) : nullptr;
  }

  void guard(Test test) { Bets(root_).guard(test, SpeculationKind::LoopEntry, "the frame is as the method made it"); }

  Node* expect(Node* value, Node* expected) {
    guard(builder_.compare(Op::Equal, value, expected));
    return expected;
  }

  OwnObject findParts(const Node& allocation) const {
    OwnObject object{{{&allocation, nullptr}}};
    for (const Block* block : graph_.blocks)
      for (const Node* store : block->nodes) {
        if (!store->is(Op::StoreField) || store->inputs.size() != 2 || unrefined(store->inputs[0]) != &allocation)
          continue;
        const Node* array = unrefined(store->inputs[1]);
        const auto isKnown = [&](const OwnObject::Part& part) {
          return part.allocation == array || (part.field && part.field->name == store->field().name);
        };
        if (canBeCopied(builder_.compilation, *array) && array->type().isArray() && object.parts.size() < kMostParts &&
            llvm::none_of(object.parts, isKnown))
          object.parts.push_back({array, &store->field()});
      }
    return object;
  }

  void copy(const Node& allocation, size_t slot) {
    OwnObject object = findParts(allocation);
    auto held = proveConfined(root_, root_.bci(), object);
    if (!held && object.parts.size() > 1) {
      object.parts.resize(1);
      held = proveConfined(root_, root_.bci(), object);
    }
    if (!held || (*held)[slot] != 0) return;

    std::vector<Node*> originals;
    std::vector<Node*> copies;
    for (const auto& [made, field] : object.parts) {
      Node* original = field ? load(originals[0], *field) : real_[slot];
      guard(!builder_.isNull(original));
      guard(builder_.hasClass(original, made->type()));
      originals.push_back(builder_.refine(original, {&made->type(), true, true}));
      copies.push_back(made->type().isArray() ? copyArray(originals.back(), made->inputs[0],
                                                          field ? std::nullopt : std::optional<uint32_t>(slot))
                                              : Allocator(root_).newInstance(made->type()));
    }
    if (!allocation.type().isArray())
      for (const runtime::Field* field : instanceFieldsOf(allocation.type())) {
        const auto part = std::ranges::find(object.parts, field, &OwnObject::Part::field);
        Node* value = part != object.parts.end() ? copies[part - object.parts.begin()] : load(originals[0], *field);
        if (Node* steady = steadyValueAt({static_cast<uint32_t>(slot), static_cast<uint32_t>(field->offset)}))
          value = expect(value, steady);
        builder_.emit(Op::StoreField, Type::Void, {copies[0], value}, NamedField{field});
      }
    for (const auto [other, part] : llvm::enumerate(*held)) {
      if (!part) continue;
      expect(real_[other], originals[*part]);
      slots_[other] = copies[*part];
    }
  }

  Node* load(Node* object, const runtime::Field& field) {
    Node* value = builder_.emit(Op::LoadField, typeOf(field.type), {object}, NamedField{&field});
    value->stamp = root_.view.classes.declaredStamp(*field.holder, field.descriptor);
    return value;
  }

  /// A register that the guest function set to a constant before its loop is a constant again. The bet is only made
  /// where losing it costs little.
  Node* expectSteadyElement(Node* value, uint32_t slot, int32_t index, BasicType type) {
    constexpr size_t kMostPositions = 100;
    if ((type != BasicType::Int && type != BasicType::Long) || !graph_.version.isForPosition() ||
        root_.view.guests.sizeOf(graph_.version.whole()) > kMostPositions ||
        !Bets(root_).allows(SpeculationKind::LoopEntry))
      return value;
    Node* steady = steadyValueAt(profile::GuestPositions::placeOfElement(slot, index, type));
    return steady ? expect(value, graph_.constant(value->result, steady->bits())) : value;
  }

  Node* copyArray(Node* original, Node* length, std::optional<uint32_t> slot) {
    expect(builder_.lengthOf(original), length);
    runtime::Class& type = *original->stamp.type;
    // One instruction serves byte and boolean arrays.
    const BasicType element =
        type.component->basicType == BasicType::Boolean ? BasicType::Byte : type.component->basicType;
    Node* array = Allocator(root_).newArray(type, length);
    for (int32_t at = 0; at < length->bits(); ++at) {
      Node* index = graph_.intConstant(at);
      Node* value = builder_.access(Op::LoadElement, element, {original, index});
      builder_.access(Op::StoreElement, element,
                      {array, index, slot ? expectSteadyElement(value, *slot, at, element) : value});
    }
    return array;
  }

  Scope& root_;
  Builder& builder_;
  Graph& graph_;
  Slots slots_;
  /// The root's frame keeps these until the end, so that a trap goes back to the originals.
  const Slots real_;
};

} // namespace

std::optional<Slots> scoutLoop(Builder& builder) {
  Block* const entry = std::exchange(builder.block, builder.graph.newBlock());
  builder.isScouting = true;
  Scope scout(builder, builder.graph.version.whole(), nullptr, 1);
  std::optional<Slots> slots = BytecodeWalker(scout).walkUntil(loadParameters(scout), *builder.graph.osrBci);
  builder.isScouting = false;
  builder.block = entry;
  builder.deferredBytes = builder.inlinedBytes = 0;
  builder.compilation.forgetCalls();
  return slots;
}

void recoverFrame(Scope& root, const Slots& scouted) {
  if (Bets(root).allowsAgain(SpeculationKind::LoopEntry)) Recovery(root).run(scouted);
}

} // namespace hunch::optimizer
