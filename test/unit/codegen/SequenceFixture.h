#pragma once

#include "../runtime/RuntimeFixture.h"
#include "backend/Backend.h"
#include "baseline/x86_64/SequenceEmitter.h"
#include "codegen/Sequences.h"
#include "ir/Verifier.h"
#include "optimizer/lower/GraphEmitter.h"
#include "runtime/code/CodeCache.h"

namespace hunch::codegen {

enum class Tier : uint8_t { Baseline, Optimizer };
enum class Width : uint8_t { Wide, Compressed, CompressedWithBase };

/// Turns a sequence into a function that the test can call, through either compiler's emitter and for each form of
/// reference.
class SequenceFixture : public runtime::RuntimeTest, public testing::WithParamInterface<std::tuple<Tier, Width>> {
protected:
  /// What a routine returns if its sequence has jumped to `declined`.
  static constexpr uintptr_t kDeclined = 1;

  struct Operands {
    Emitter& emitter;
    llvm::SmallVector<Variable, 3> arguments;
    Variable spare; ///< For a reference that the sequence makes.
    Label declined;
  };
  /// Returns the routine's result.
  using Sequence = llvm::function_ref<Operand(Operands&)>;

  struct Routine {
    const void* entry;

    template <class... Arguments>
    uintptr_t operator()(Arguments... arguments) const {
      using Function = uintptr_t __attribute__((preserve_none)) (void* version, Arguments...);
      return reinterpret_cast<Function*>(const_cast<void*>(entry))(nullptr, arguments...);
    }
  };

  void start(std::string_view classes = "") {
    const Width width = std::get<Width>(GetParam());
    flags.UseCompressedOops = width != Width::Wide;
    if (width == Width::CompressedWithBase) flags.HeapBaseMinAddress = 64 * kGiB;
    boot(std::string(".class Host\n.method static m()V\nreturn\n.end\n").append(classes));
    target.emplace(engine());
    ASSERT_EQ(target->compression.has_value(), width != Width::Wide);
    if (width == Width::CompressedWithBase) ASSERT_TRUE(target->compression->base);
    routines_ = baseline::generateRoutines(engine(), nullptr);
  }

  Routine compile(llvm::ArrayRef<Variable::Kind> parameters, Sequence sequence) {
    return std::get<Tier>(GetParam()) == Tier::Baseline ? assemble(parameters, sequence) : lower(parameters, sequence);
  }

  std::optional<Target> target;

private:
  Routine assemble(llvm::ArrayRef<Variable::Kind> parameters, Sequence sequence) {
    using namespace Xbyak::util;
    const auto scratch = std::make_unique_for_overwrite<uint8_t[]>(baseline::Assembler::kScratchBytes);
    baseline::Assembler masm(scratch.get());
    baseline::SequenceEmitter emitter(masm, *target, routines_);
    Operands operands{emitter, {}, baseline::referenceIn(rbx), masm.newLabel()};
    for (const auto [reg, kind] : llvm::zip(std::array{r13, r14, r15}, parameters))
      operands.arguments.push_back(baseline::variableIn(reg, kind));
    const auto leaveWith = [&](const Operand& result) {
      emitter.move(baseline::variableIn(rax, Variable::Kind::Word), result);
      masm.pop(rbp);
      masm.ret();
    };
    masm.push(rbp);
    leaveWith(sequence(operands));
    masm.bind(operands.declined);
    leaveWith(int32_t{kDeclined});

    runtime::CompiledCode code;
    EXPECT_TRUE(masm.placeIn(engine().codeCache(), code));
    return {code.memory.data()};
  }

  Routine lower(llvm::ArrayRef<Variable::Kind> parameters, Sequence sequence) {
    ir::Graph graph(load("Host").findMethod("m", "()V")->main, std::nullopt);
    graph.isLowered = true;
    LinkView links;
    optimizer::GraphEmitter emitter(*target, links, graph);
    emitter.block = graph.entry();
    Operands operands{emitter, {}, emitter.temporary(Variable::Kind::Reference), emitter.newLabel()};
    for (uint32_t index = 0; const Variable::Kind kind : parameters) {
      const ir::Type type = kind == Variable::Kind::Int ? ir::Type::Int : ir::Type::Ref;
      operands.arguments.push_back(
          emitter.variableOf(emitter.emit(ir::Op::Parameter, type, {}, ir::SlotIndex{++index})));
    }
    const auto leaveWith = [&](const Operand& result) {
      ir::Node* value = emitter.valueOf(result);
      emitter.end(ir::Op::Return,
                  {value->result == ir::Type::Ref ? emitter.emit(ir::Op::AddressOf, ir::Type::Long, {value}) : value});
    };
    leaveWith(sequence(operands));
    emitter.bind(operands.declined);
    if (emitter.block) leaveWith(int32_t{kDeclined});
    graph.orderBlocks();
    const Expected<void> verdict = ir::verify(graph);
    HUNCH_CHECK(verdict, verdict.error().message);

    if (!backend_) backend_.emplace(engine().codeCache(), flags);
    return {(*backend_->compile(graph))->entry};
  }

  void TearDown() override {
    backend_.reset();
    RuntimeTest::TearDown();
  }

  baseline::Routines routines_;
  std::optional<backend::Backend> backend_;
};

} // namespace hunch::codegen
