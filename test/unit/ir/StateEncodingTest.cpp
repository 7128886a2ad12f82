// Reading an encoded state as the deoptimizer does gives back the state that was encoded.

#include "ir/StateEncoder.h"

#include "../runtime/RuntimeFixture.h"
#include "ir/Graph.h"

#include <rapidcheck/gtest.h>

#include <map>
#include <set>

namespace hunch::ir {
namespace {

using runtime::StateValue;

size_t pick(size_t count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, count)); }

class StateEncoding : public runtime::RuntimeTest {
protected:
  // A property that fails skips TearDown.
  ~StateEncoding() override { RuntimeTest::TearDown(); }
  void TearDown() override {}

  void SetUp() override {
    boot(R"(.class Base
            .field small B
            .field static skipped I
            .field next LBase;
            .method static m()V
                return
            .end
            .class Derived
            .super Base
            .field wide D
            .field count I)");
    graph.emplace(load("Base").findMethod("m", "()V")->main, std::nullopt);
  }

  Node* anyValue(Type type) {
    const size_t choice = pick(5);
    if (choice == 0) return graph->zero(type);
    if (choice == 1 && type == Type::Ref && !virtuals.empty()) return virtuals[pick(virtuals.size())];
    if (choice == 1 && type != Type::Ref)
      return graph->constant(type, runtime::Value(*rc::gen::element<int64_t>(1, -1, INT32_MIN, INT64_MIN)));
    std::vector<Node*>& used = values[type];
    if (choice == 2 && !used.empty()) return used[pick(used.size())];
    Node* node = used.emplace_back(graph->newNode(choice == 3 && type == Type::Ref ? Op::Object : Op::Parameter, type));
    if (node->is(Op::Object)) node->payload = ConstantObject{engine().strongRoots().add(nullptr)};
    return node;
  }

  /// Where an object keeps each of the values that a Contents lists.
  static std::vector<std::pair<uint32_t, BasicType>> layoutOf(const Node& object) {
    std::vector<std::pair<uint32_t, BasicType>> places;
    for (const runtime::Field* field : instanceFieldsOf(object.type())) places.emplace_back(field->offset, field->type);
    for (int64_t i = 0; i < object.as<VirtualObject>().length; ++i) {
      const BasicType element = object.type().component->basicType;
      places.emplace_back(heap::kArrayElementsOffset + (i * object.type().elementSize), element);
    }
    return places;
  }

  Node* anyState() {
    virtuals.resize(pick(4));
    for (Node*& object : virtuals) {
      runtime::Class& type = load(*rc::gen::element("Base", "Derived", "[S", "[J", "[LBase;"));
      object = graph->newNode(Op::Virtual, Type::Ref, {},
                              VirtualObject{&type, type.isArray() ? static_cast<int32_t>(pick(4)) : 0});
    }
    Node* state = nullptr;
    for (size_t depth = 1 + pick(4); depth > 0; --depth) {
      Node* frame = graph->newNode(Op::Frame, Type::State);
      frame->payload =
          ResumePoint{{&graph->version, *rc::gen::arbitrary<uint16_t>()}, static_cast<runtime::ResumeMode>(pick(3))};
      for (size_t slots = pick(12); slots > 0; --slots)
        frame->inputs.push_back(
            pick(4) == 0 ? nullptr
                         : anyValue(*rc::gen::element(Type::Int, Type::Long, Type::Float, Type::Double, Type::Ref)));
      frame->inputs.push_back(pick(2) == 0 ? nullptr : anyValue(Type::Ref));
      frame->state = std::exchange(state, frame);
    }
    if (virtuals.empty()) return state;
    Node* snapshot = graph->newNode(Op::Snapshot, Type::State);
    snapshot->state = state;
    for (Node* object : virtuals) {
      Node* contents = snapshot->inputs.emplace_back(graph->newNode(Op::Contents, Type::State, {object}));
      contents->payload = HeldLocks{static_cast<uint32_t>(pick(3))};
      for (const auto& [offset, type] : layoutOf(*object)) contents->inputs.push_back(anyValue(typeOf(type)));
    }
    return snapshot;
  }

  bool standsFor(StateValue value, const Node* node) const {
    switch (value.kind) {
    case StateValue::Kind::Zero: return !node || node->isConstant(0);
    case StateValue::Kind::Constant: return node && node->isConstant(code.constants.at(value.index));
    case StateValue::Kind::Root:
      return node && node->is(Op::Object) &&
             code.constants.at(value.index) == Symbol::of(node->as<ConstantObject>().root).address();
    case StateValue::Kind::Operand: return node && !node->isFloating() && operands.at(value.index) == node;
    case StateValue::Kind::Object: return virtuals.at(value.index) == node;
    }
    return false;
  }

  void checkObject(const runtime::ObjectRecipe& recipe, const Node& contents) const {
    const Node& object = *contents.inputs[0];
    RC_ASSERT(recipe.type == &object.type() && recipe.length == object.as<VirtualObject>().length &&
              recipe.elidedLocks == contents.as<HeldLocks>().count);
    // The deoptimizer writes into zeroed memory.
    std::map<std::pair<uint32_t, BasicType>, StateValue> memory;
    for (const auto& [offset, type, value] : recipe.contents) memory[{offset, type}] = value;
    const auto places = layoutOf(object);
    for (size_t i = 0; i < places.size(); ++i) RC_ASSERT(standsFor(memory[places[i]], contents.inputs[i + 1]));
    RC_ASSERT(memory.size() == places.size());
  }

  void checkFrames(const runtime::EncodedState& state, const Node* frame) const {
    for (const runtime::FrameRecipe& recipe : state.frames) {
      RC_ASSERT(frame && recipe.slots.size() + 1 == frame->inputs.size());
      RC_ASSERT(recipe.position == frame->position() && recipe.mode == frame->as<ResumePoint>().mode);
      for (size_t i = 0; i < recipe.slots.size(); ++i) RC_ASSERT(standsFor(recipe.slots[i], frame->inputs[i]));
      RC_ASSERT(standsFor(recipe.lockedObject, frame->inputs.back()));
      frame = frame->state;
    }
    RC_ASSERT(frame == nullptr);
  }

  std::optional<Graph> graph;
  std::map<Type, std::vector<Node*>> values;
  std::vector<Node*> virtuals;
  runtime::CompiledCode code;
  std::vector<const Node*> operands;
};

RC_GTEST_FIXTURE_PROP(StateEncoding, KeepsEveryValueAndIdentity, ()) {
  // The states of one compilation share its constants.
  for (size_t count = 1 + pick(3); count > 0; --count) {
    Node* poll = graph->newNode(Op::Poll, Type::Void);
    poll->state = anyState();
    const auto kept = encodeState(*poll, code);
    operands.assign(kept.begin(), kept.end());
    RC_ASSERT(std::set(operands.begin(), operands.end()).size() == operands.size());

    const runtime::EncodedState& state = code.states.back();
    RC_ASSERT(state.objects.size() == virtuals.size());
    for (size_t i = 0; i < virtuals.size(); ++i) checkObject(state.objects[i], *poll->state->inputs[i]);
    checkFrames(state, virtuals.empty() ? poll->state : poll->state->state);
  }
}

} // namespace
} // namespace hunch::ir
