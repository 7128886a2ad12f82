// Return addresses are constants, so they can be propagated exactly: an instruction is copied once for each
// *context*, the set of return addresses that its frame holds, and in each copy a `ret` has one known target.
//
//     0: jsr 7           aconst_null; goto A       A: astore_1; ...; goto 3
//     3: jsr 7     =>    aconst_null; goto B       B: astore_1; ...; goto 6
//     6: return          return
//     7: astore_1; ...; ret 1
//
// An address leaves the context once it is dead, so code that a subroutine exits to, by a jump or an exception, is
// shared with the caller. Nothing here needs to know where a subroutine ends, which the JVM never defined.

#include "bytecode/InlineSubroutines.h"

#include "bytecode/BitSet.h"
#include "bytecode/CodeBuilder.h"
#include "bytecode/StackEffect.h"
#include "bytecode/StaticChecks.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace hunch::bytecode {
namespace {

using enum Opcode;

/// Nested subroutines multiply, so the work is capped. A method that fits its limits once inlined needs far less.
constexpr size_t kMaxSteps = 1 << 23;

struct ReturnAddress {
  int32_t place;   ///< A local, or -1 for the top of the stack, -2 for the slot under it, and so on.
  uint32_t target; ///< An index into the instructions, as are all positions below.

  friend auto operator<=>(const ReturnAddress&, const ReturnAddress&) = default;
};

using Context = std::vector<ReturnAddress>;

/// One instruction in one context.
struct Copy {
  std::vector<Label> targets;                       ///< In the order of forEachTarget, or the one target of a `ret`.
  std::optional<Label> next;                        ///< Where control falls to.
  std::vector<std::pair<uint32_t, Label>> handlers; ///< With indices into the exception table.
  Label start{};
};

class Inliner {
public:
  Inliner(const Code& code, const ConstantPool& pool, std::vector<Instruction> instructions)
      : code_(code), pool_(pool), instructions_(std::move(instructions)) {}

  Expected<Code> run() {
    findLiveAddresses();
    copyOf(0, {});
    while (!worklist_.empty() && withinLimits()) {
      const auto copy = worklist_.back();
      worklist_.pop_back();
      if (auto expanded = expand(copy->first, copy->second); !expanded) return expanded.error();
    }
    if (withinLimits()) emitCopies();
    if (!withinLimits()) return Error{"bci 0: the method is too large once its subroutines are inlined"};
    auto result = builder_.finish();
    if (!result) return Error{"bci 0: once its subroutines are inlined, " + result.error().message};
    result->maxStack = code_.maxStack;
    result->maxLocals = code_.maxLocals;
    return result;
  }

private:
  /// Orders the copies as they are laid out: those of one context together, and the empty context first.
  using Key = std::pair<Context, uint32_t>;

  bool withinLimits() const { return steps_ <= kMaxSteps && copies_.size() <= kMaxCodeLength; }

  uint32_t indexAt(uint32_t bci) const {
    return static_cast<uint32_t>(std::ranges::lower_bound(instructions_, bci, {}, &Instruction::bci) -
                                 instructions_.begin());
  }

  static bool overwrites(const Instruction& instruction, int32_t local) {
    return writesLocal(instruction.opcode) && !readsLocal(instruction.opcode) && covers(instruction, local);
  }
  static bool covers(const Instruction& access, int32_t local) {
    return local == access.operand || (local == access.operand + 1 && slotCount(localKindOf(access.opcode)) == 2);
  }

  struct Edge {
    uint32_t from;
    bool throws = false;
  };

  /// Takes a `ret` to lead back to every `jsr` whose subroutine may keep its address in that local.
  std::vector<std::vector<Edge>> findPredecessors() {
    std::vector<std::vector<Edge>> predecessors(instructions_.size() + 1);
    std::vector<uint32_t> calls;
    for (uint32_t i = 0; i < instructions_.size(); ++i) {
      const Instruction& instruction = instructions_[i];
      forEachTarget(code_.bytes, instruction, [&](uint32_t target) { predecessors[indexAt(target)].push_back({i}); });
      if (instruction.opcode == Jsr)
        calls.push_back(i);
      else if (fallsThrough(instruction.opcode))
        predecessors[i + 1].push_back({i});
    }
    for (uint32_t i = 0; i < instructions_.size() && withinLimits(); ++i) {
      if (instructions_[i].opcode != Ret) continue;
      steps_ += calls.size();
      for (const uint32_t call : calls) {
        const Instruction entry = decode(code_.bytes, instructions_[call].operand);
        if (entry.opcode != Astore || entry.operand == instructions_[i].operand) predecessors[call + 1].push_back({i});
      }
    }
    for (const ExceptionHandler& entry : code_.handlers) {
      std::vector<Edge>& edges = predecessors[indexAt(entry.handler)];
      for (uint32_t i = indexAt(entry.start), end = indexAt(entry.end); i < end && ++steps_ <= kMaxSteps; ++i)
        edges.push_back({i, true});
    }
    return predecessors;
  }

  /// For each local that some `ret` reads, finds the instructions from which one may do so before a store.
  void findLiveAddresses() {
    const std::vector<std::vector<Edge>> predecessors = findPredecessors();
    for (uint32_t i = 0; i < instructions_.size() && withinLimits(); ++i) {
      if (instructions_[i].opcode != Ret) continue;
      const int32_t local = instructions_[i].operand;
      BitSet& live = liveAddresses_.try_emplace(local, instructions_.size()).first->second;
      live.set(i);
      for (std::vector<uint32_t> worklist{i}; !worklist.empty();) {
        const std::vector<Edge>& edges = predecessors[worklist.back()];
        worklist.pop_back();
        steps_ += edges.size();
        for (const auto [from, throws] : edges) {
          if (live.test(from) || (!throws && overwrites(instructions_[from], local))) continue;
          live.set(from);
          worklist.push_back(from);
        }
      }
    }
  }

  Label copyOf(uint32_t index, Context context) {
    steps_ += 1 + context.size();
    std::erase_if(context, [&](ReturnAddress address) {
      const auto live = liveAddresses_.find(address.place);
      return address.place >= 0 && (live == liveAddresses_.end() || !live->second.test(index));
    });
    std::ranges::sort(context);
    const auto [copy, isNew] = copies_.try_emplace({std::move(context), index});
    if (isNew) {
      copy->second.start = builder_.newLabel();
      worklist_.push_back(copy);
    }
    return copy->second.start;
  }

  /// Turns the context before an instruction into the one after it. Returns false if that misuses an address.
  bool transfer(const Instruction& instruction, Context& context) const {
    const Opcode opcode = instruction.opcode;
    Context after;
    for (const auto [place, target] : context) {
      if (place >= 0) {
        if (readsLocal(opcode) && covers(instruction, place)) return false;
        if (!overwrites(instruction, place)) after.push_back({place, target});
      } else if (isShuffle(opcode)) {
        const StackShuffle shuffle = shuffleOf(opcode);
        const auto pushed = static_cast<int32_t>(shuffle.result.size());
        if (-place > shuffle.taken) after.push_back({place + shuffle.taken - pushed, target});
        for (int32_t i = 0; i < pushed; ++i)
          if (shuffle.result[i] == place + shuffle.taken) after.push_back({i - pushed, target});
      } else if (opcode == Astore && place == -1) {
        after.push_back({instruction.operand, target});
      } else {
        const StackEffect effect(instruction, pool_);
        const auto popped = static_cast<int32_t>(effect.poppedSlots());
        if (-place <= popped) return false;
        after.push_back({place + popped - static_cast<int32_t>(effect.pushedSlots()), target});
      }
    }
    context = std::move(after);
    return true;
  }

  Expected<void> expand(const Key& key, Copy& copy) {
    auto [context, index] = key;
    const Instruction& instruction = instructions_[index];
    if (!context.empty() && -context.front().place > code_.maxStack)
      return Error{
          fmt::format("bci {}: a return address overflows the stack of {} slots", instruction.bci, code_.maxStack)};

    Context inLocals = context;
    std::erase_if(inLocals, [](ReturnAddress address) { return address.place < 0; });
    steps_ += code_.handlers.size();
    for (uint32_t h = 0; h < code_.handlers.size() && withinLimits(); ++h)
      if (code_.handlers[h].covers(instruction.bci))
        copy.handlers.emplace_back(h, copyOf(indexAt(code_.handlers[h].handler), inLocals));

    if (!transfer(instruction, context)) return errorAt(instruction, "uses a return address as a value");
    if (instruction.opcode == Jsr) context.push_back({-1, index + 1});
    forEachTarget(code_.bytes, instruction, [&](uint32_t target) {
      if (withinLimits()) copy.targets.push_back(copyOf(indexAt(target), context));
    });
    if (instruction.opcode == Ret) {
      const auto address = std::ranges::find(context, instruction.operand, &ReturnAddress::place);
      if (address == context.end())
        return errorAt(instruction, fmt::format("needs a return address in local {}", instruction.operand));
      const uint32_t target = address->target;
      if (target == instructions_.size()) return errorAt(instruction, "returns past the end of the code");
      // An address can be returned to only once (JVMS 4.9.2).
      std::erase_if(context, [&](ReturnAddress other) { return other.place >= 0 && other.target == target; });
      copy.targets.push_back(copyOf(target, context));
    } else if (fallsThrough(instruction.opcode) && instruction.opcode != Jsr) {
      if (index + 1 == instructions_.size()) return errorAt(instruction, "falls off the end of the code");
      copy.next = copyOf(index + 1, context);
    }
    return {};
  }

  void emitInstruction(const Instruction& instruction, const Copy& copy) {
    const Opcode opcode = instruction.opcode;
    if (opcode == Jsr) builder_.emit(AconstNull);
    if (opcode == Jsr || opcode == Ret) {
      builder_.branch(Goto, copy.targets[0]);
    } else if (isBranch(opcode)) {
      builder_.branch(opcode, copy.targets[0]);
    } else if (isSwitch(opcode)) {
      const SwitchTable table(code_.bytes, instruction.bci);
      std::vector<SwitchCase> cases(table.size());
      for (uint32_t i = 0; i < cases.size(); ++i) cases[i] = {table.key(i), copy.targets[i]};
      builder_.emitSwitch(opcode, std::move(cases), copy.targets.back());
    } else {
      builder_.emit(Opcode{code_.bytes[instruction.bci]} == Ldc2W ? Ldc2W : opcode, instruction.operand,
                    instruction.operand2);
    }
  }

  /// A run of copies that lie next to each other and share a handler, or a named local.
  struct Range {
    Label start, end, handler;
  };

  void emitCopies() {
    std::vector<std::vector<Range>> handlerRanges(code_.handlers.size());
    std::vector<std::vector<Range>> variableRanges(code_.localVariables.size());
    std::optional<Label> previousEnd;
    int line = -1;
    for (auto it = copies_.begin(); it != copies_.end() && withinLimits();) {
      const Instruction& instruction = instructions_[it->first.second];
      const Copy& copy = (it++)->second;
      builder_.bind(copy.start);
      if (const int next = code_.lineAt(instruction.bci); next >= 0 && next != line) builder_.setLine(line = next);
      emitInstruction(instruction, copy);
      const Label end = builder_.here();

      const auto cover = [&](std::vector<Range>& ranges, Label handler) {
        if (!ranges.empty() && ranges.back().end == previousEnd && ranges.back().handler == handler)
          ranges.back().end = end;
        else
          ranges.push_back({copy.start, end, handler});
      };
      for (const auto& [h, handler] : copy.handlers) cover(handlerRanges[h], handler);
      for (size_t v = 0; v < variableRanges.size(); ++v)
        if (code_.localVariables[v].start <= instruction.bci && instruction.bci < code_.localVariables[v].end)
          cover(variableRanges[v], {});
      steps_ += variableRanges.size() + (code_.lines.size() / 64);

      previousEnd = end;
      if (copy.next && (it == copies_.end() || it->second.start != copy.next)) {
        // No handler may cover this jump: it would see the effect of a store that it did not see before.
        builder_.branch(Goto, *copy.next);
        previousEnd.reset();
      }
    }
    for (size_t h = 0; h < handlerRanges.size(); ++h)
      for (const Range& range : handlerRanges[h])
        builder_.addHandler(range.start, range.end, range.handler, code_.handlers[h].catchType);
    for (size_t v = 0; v < variableRanges.size(); ++v) {
      const LocalVariable& variable = code_.localVariables[v];
      for (const Range& range : variableRanges[v])
        builder_.addLocalVariable(range.start, range.end, variable.slot, variable.name, variable.descriptor);
    }
  }

  const Code& code_;
  const ConstantPool& pool_;
  std::vector<Instruction> instructions_;
  std::map<int32_t, BitSet> liveAddresses_; ///< By local.
  std::map<Key, Copy> copies_;
  std::vector<std::map<Key, Copy>::iterator> worklist_;
  CodeBuilder builder_;
  size_t steps_ = 0;
};

} // namespace

bool hasSubroutines(const Code& code) {
  const auto isSubroutineOpcode = [](Opcode opcode) { return opcode == Jsr || opcode == JsrW || opcode == Ret; };
  if (std::ranges::none_of(code.bytes, [&](uint8_t byte) { return isSubroutineOpcode(Opcode{byte}); })) return false;
  const auto instructions = decodeAll(code.bytes);
  return instructions && std::ranges::any_of(*instructions, isSubroutineOpcode, &Instruction::opcode);
}

Expected<Code> inlineSubroutines(const Code& code, const ClassFile& classFile) {
  auto instructions = decodeAndCheck(code, classFile);
  if (!instructions) return instructions.error();
  return Inliner(code, classFile.pool, std::move(*instructions)).run();
}

} // namespace hunch::bytecode
