#include "ir/StateEncoder.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace hunch::ir {

namespace {

using runtime::StateValue;

constexpr ptrdiff_t kConstantsSearched = 64;

class StateEncoder {
public:
  explicit StateEncoder(runtime::CompiledCode& code) : code_(code) {}

  runtime::EncodedState encode(const Node& node) {
    runtime::EncodedState state{.onException = node.onException};
    if (node.speculation != Node::kNoSpeculation) state.speculation = node.speculation;
    if (const auto* form = std::get_if<CallForm>(&node.payload); form && form->sweepSite != CallForm::kNoSweepSite)
      state.sweepSite = form->sweepSite;
    const Node* snapshot = node.state->is(Op::Snapshot) ? node.state : nullptr;
    const llvm::ArrayRef<Node*> virtuals = snapshot ? snapshot->inputs : llvm::ArrayRef<Node*>();
    for (uint32_t i = 0; i < virtuals.size(); ++i) known_[virtuals[i]->inputs[0]] = {StateValue::Kind::Object, i};
    state.frames = encodeFrames(snapshot ? snapshot->state : node.state);
    state.objects =
        code_.keep(llvm::map_to_vector(virtuals, [&](const Node* contents) { return encodeObject(*contents); }));
    for (const Node* operand : operands) state.isReference.push_back(operand->result == Type::Ref);
    return state;
  }

  llvm::SmallVector<const Node*, 16> operands;

private:
  /// Operands are numbered from the outermost frame on. So the callers usually come out as in the state before, and are
  /// shared with that.
  runtime::FrameChain encodeFrames(const Node* innermost) {
    llvm::SmallVector<const Node*, 16> frames;
    for (const Node* frame = innermost; frame; frame = frame->state) frames.push_back(frame);
    const auto before = (code_.states.empty() ? runtime::FrameChain() : code_.states.back().frames).outermostFirst();

    const runtime::FrameRecipe* caller = nullptr;
    llvm::SmallVector<StateValue, 32> slots;
    for (const auto [depth, frame] : llvm::enumerate(llvm::reverse(frames))) {
      slots.clear();
      for (const Node* value : frame->inputs) slots.push_back(encodeValue(value));
      const StateValue locked = slots.pop_back_val();
      const auto [position, mode] = frame->as<ResumePoint>();
      const runtime::FrameRecipe* old = depth < before.size() ? before[depth] : nullptr;
      const bool hasSameSlots = old && old->slots.equals(slots);
      if (hasSameSlots && old->caller == caller && old->position == position && old->mode == mode &&
          old->lockedObject == locked)
        caller = old;
      else
        caller = new (code_.lists)
            runtime::FrameRecipe{position, mode, locked, hasSameSlots ? old->slots : code_.keep(slots), caller};
    }
    return runtime::FrameChain(caller);
  }

  runtime::ObjectRecipe encodeObject(const Node& contents) {
    const auto [type, length, isBox] = contents.inputs[0]->as<VirtualObject>();
    llvm::SmallVector<runtime::ObjectRecipe::Content, 16> parts;
    const auto fields = instanceFieldsOf(*type);
    for (uint32_t i = 0; i + 1 < contents.inputs.size(); ++i) {
      const StateValue value = encodeValue(contents.inputs[i + 1]);
      if (value.kind == StateValue::Kind::Zero) continue;
      if (type->isArray())
        parts.push_back({heap::kArrayElementsOffset + (i * type->elementSize), type->component->basicType, value});
      else
        parts.push_back({static_cast<uint32_t>(fields[i]->offset), fields[i]->type, value});
    }
    return {type, length, contents.as<HeldLocks>().count, isBox, code_.keep(parts)};
  }

  StateValue encodeValue(const Node* value) {
    if (!value || value->isConstant(0)) return {};
    const auto [entry, isNew] = known_.try_emplace(value);
    if (!isNew) return entry->second;
    const auto addConstant = [&](StateValue::Kind kind, uint64_t bits) {
      std::vector<uint64_t>& constants = code_.constants;
      const auto recent = constants.end() - std::min<ptrdiff_t>(std::ssize(constants), kConstantsSearched);
      const auto index = static_cast<uint32_t>(std::find(recent, constants.end(), bits) - constants.begin());
      if (index == constants.size()) constants.push_back(bits);
      return StateValue{kind, index};
    };
    if (value->isConstant()) return entry->second = addConstant(StateValue::Kind::Constant, value->bits());
    if (value->is(Op::Symbol))
      return entry->second = addConstant(StateValue::Kind::Constant, value->as<Symbol>().address());
    if (value->is(Op::Object))
      return entry->second =
                 addConstant(StateValue::Kind::Root, Symbol::of(value->as<ConstantObject>().root).address());
    operands.push_back(value);
    return entry->second = {StateValue::Kind::Operand, static_cast<uint32_t>(operands.size() - 1)};
  }

  runtime::CompiledCode& code_;
  llvm::SmallDenseMap<const Node*, StateValue, 16> known_;
};

} // namespace

llvm::SmallVector<const Node*, 16> encodeState(const Node& node, runtime::CompiledCode& code) {
  StateEncoder encoder(code);
  code.states.push_back(encoder.encode(node));
  return std::move(encoder.operands);
}

std::unique_ptr<runtime::CompiledCode> startCode(const Graph& graph) {
  auto code = std::make_unique<runtime::CompiledCode>();
  code->version = &graph.version;
  code->osrBci = graph.osrBci;
  code->dependencies = graph.dependencies;
  code->speculations = graph.speculations;
  code->callees = graph.callees;
  code->roots = graph.roots;
  code->meter = graph.meter;
  code->map.origins = graph.origins;
  return code;
}

} // namespace hunch::ir
