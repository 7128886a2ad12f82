#include "ir/StateEncoder.h"

#include <llvm/ADT/DenseMap.h>

namespace hunch::ir {

namespace {

using runtime::StateValue;

class StateEncoder {
public:
  explicit StateEncoder(runtime::CompiledCode& code) : code_(code) {}

  runtime::EncodedState encode(const Node& node) {
    runtime::EncodedState state{.onException = node.onException};
    if (node.speculation != Node::kNoSpeculation) state.speculation = node.speculation;
    if (const auto* form = std::get_if<CallForm>(&node.payload); form && form->sweepSite != CallForm::kNoSweepSite)
      state.sweepSite = form->sweepSite;
    const Node* frame = node.state;
    if (frame->is(Op::Snapshot)) {
      for (uint32_t i = 0; i < frame->inputs.size(); ++i)
        known_[frame->inputs[i]->inputs[0]] = {StateValue::Kind::Object, i};
      for (const Node* contents : frame->inputs) state.objects.push_back(encodeObject(*contents));
      frame = frame->state;
    }
    for (; frame; frame = frame->state) state.frames.push_back(encodeFrame(*frame));
    for (const Node* operand : operands) state.isReference.push_back(operand->result == Type::Ref);
    return state;
  }

  llvm::SmallVector<const Node*, 16> operands;

private:
  runtime::FrameRecipe encodeFrame(const Node& frame) {
    runtime::FrameRecipe recipe{frame.position(), frame.as<ResumePoint>().mode, encodeValue(frame.inputs.back())};
    recipe.slots.reserve(frame.inputs.size() - 1);
    for (size_t i = 0; i + 1 < frame.inputs.size(); ++i) recipe.slots.push_back(encodeValue(frame.inputs[i]));
    return recipe;
  }

  runtime::ObjectRecipe encodeObject(const Node& contents) {
    const auto [type, length, isBox] = contents.inputs[0]->as<VirtualObject>();
    runtime::ObjectRecipe recipe{type, length, contents.as<HeldLocks>().count, isBox};
    const auto fields = instanceFieldsOf(*type);
    for (uint32_t i = 0; i + 1 < contents.inputs.size(); ++i) {
      const StateValue value = encodeValue(contents.inputs[i + 1]);
      if (value.kind == StateValue::Kind::Zero) continue;
      if (type->isArray())
        recipe.contents.push_back(
            {heap::kArrayElementsOffset + (i * type->elementSize), type->component->basicType, value});
      else
        recipe.contents.push_back({static_cast<uint32_t>(fields[i]->offset), fields[i]->type, value});
    }
    return recipe;
  }

  StateValue encodeValue(const Node* value) {
    if (!value || value->isConstant(0)) return {};
    const auto [entry, isNew] = known_.try_emplace(value);
    if (!isNew) return entry->second;
    const auto addConstant = [&](StateValue::Kind kind, uint64_t bits) {
      code_.constants.push_back(bits);
      return StateValue{kind, static_cast<uint32_t>(code_.constants.size() - 1)};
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
  code->map.origins = graph.origins;
  return code;
}

} // namespace hunch::ir
