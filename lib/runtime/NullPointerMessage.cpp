#include "runtime/NullPointerMessage.h"

#include "bytecode/StackEffect.h"
#include "runtime/classes/Class.h"

#include <fmt/core.h>
#include <optional>

namespace hunch::runtime {
namespace {

using namespace bytecode;
using enum Opcode;

/// How many steps of an access path a message shows.
constexpr int kMaxPathLength = 5;
constexpr uint32_t kUnknownSource = UINT32_MAX;

/// What is known before an instruction.
struct Sources {
  std::vector<uint32_t> stack; ///< For each operand slot, the bci of the instruction that pushed it.
  uint64_t writtenLocals = 0;

  bool isWritten(uint32_t local) const { return local >= 64 || ((writtenLocals >> local) & 1) != 0; }
};

/// Sweeps forward over a method until it reaches one instruction. It seeks no fixed point: that gives the messages
/// that HotSpot gives, and an operand hardly ever stays on the stack around a loop.
class SourceAnalysis {
public:
  SourceAnalysis(const Code& code, const ConstantPool& pool, uint32_t goal)
      : code_(code), pool_(pool), before_(code.bytes.size() + 1) {
    before_[0].emplace();
    for (const ExceptionHandler& handler : code.handlers) before_[handler.handler] = Sources{{kUnknownSource}};
    do {
      reachedMore_ = false;
      for (uint32_t bci = 0; bci < code.bytes.size();) {
        if (bci == goal && before_[bci]) return;
        const Instruction instruction = decode(code.bytes, bci);
        if (before_[bci]) step(instruction);
        bci = instruction.next();
      }
    } while (reachedMore_);
  }

  const std::optional<Sources>& before(uint32_t bci) const { return before_[bci]; }

private:
  void step(const Instruction& instruction) {
    Sources sources = *before_[instruction.bci];
    std::vector<uint32_t>& stack = sources.stack;
    if (isShuffle(instruction.opcode)) {
      const StackShuffle shuffle = shuffleOf(instruction.opcode);
      const std::vector<uint32_t> taken(stack.end() - shuffle.taken, stack.end());
      stack.resize(stack.size() - shuffle.taken);
      for (const uint8_t index : shuffle.result) stack.push_back(taken[index]);
    } else if (instruction.opcode != Checkcast) {
      const StackEffect effect(instruction, pool_);
      stack.resize(stack.size() - effect.poppedSlots());
      stack.insert(stack.end(), effect.pushedSlots(), instruction.bci);
      if (writesLocal(instruction.opcode) && instruction.opcode != Iinc && instruction.operand < 64)
        sources.writtenLocals |= ((uint64_t{1} << effect.poppedSlots()) - 1) << instruction.operand;
    }
    if (fallsThrough(instruction.opcode)) flowInto(instruction.next(), sources);
    forEachTarget(code_.bytes, instruction, [&](uint32_t target) { flowInto(target, sources); });
  }

  void flowInto(uint32_t bci, const Sources& sources) {
    std::optional<Sources>& known = before_[bci];
    if (!known) {
      known = sources;
      reachedMore_ = true;
      return;
    }
    known->writtenLocals |= sources.writtenLocals;
    for (size_t i = 0; i < sources.stack.size(); ++i)
      if (known->stack[i] != sources.stack[i]) known->stack[i] = kUnknownSource;
  }

  const Code& code_;
  const ConstantPool& pool_;
  std::vector<std::optional<Sources>> before_;
  bool reachedMore_ = false;
};

std::string shortClassName(std::string_view className) {
  if (className == "java/lang/Object") return "Object";
  return className == "java/lang/String" ? "String" : externalName(className);
}

std::string describeMethod(const MemberRef& method) {
  std::string parameters;
  forEachParameter(method.descriptor, [&](std::string_view descriptor) {
    std::string type = sourceTypeName(descriptor);
    // By prefix, so StringBuilder loses its package here too.
    if (type.starts_with("java.lang.Object") || type.starts_with("java.lang.String"))
      type.erase(0, std::string_view("java.lang.").size());
    parameters += parameters.empty() ? type : ", " + type;
  });
  return fmt::format("{}.{}({})", shortClassName(method.className), method.name, parameters);
}

/// Empty unless the instruction fails when its deepest operand is null.
std::string describeAction(const Instruction& instruction, const ConstantPool& pool) {
  constexpr std::string_view kElements[] = {"int",    "long",         "float", "double",
                                            "object", "byte/boolean", "char",  "short"};
  const Opcode opcode = instruction.opcode;
  const auto elementFrom = [&](Opcode first) { return kElements[static_cast<int>(opcode) - static_cast<int>(first)]; };
  if (opcode >= Iaload && opcode <= Saload) return fmt::format("Cannot load from {} array", elementFrom(Iaload));
  if (opcode >= Iastore && opcode <= Sastore) return fmt::format("Cannot store to {} array", elementFrom(Iastore));
  switch (opcode) {
  case Arraylength: return "Cannot read the array length";
  case Athrow: return "Cannot throw exception";
  case Monitorenter: return "Cannot enter synchronized block";
  case Monitorexit: return "Cannot exit synchronized block";
  case Getfield: return fmt::format("Cannot read field \"{}\"", pool.memberRef(instruction.operand).name);
  case Putfield: return fmt::format("Cannot assign field \"{}\"", pool.memberRef(instruction.operand).name);
  case Invokevirtual:
  case Invokespecial:
  case Invokeinterface: {
    const MemberRef method = pool.memberRef(instruction.operand);
    return method.name == "<init>" ? "" : fmt::format("Cannot invoke \"{}\"", describeMethod(method));
  }
  default: return {};
  }
}

/// Turns operands back into expressions.
class Decompiler {
public:
  Decompiler(const Method& method, uint32_t goal)
      : method_(method), pool_(method.revision->file->pool), analysis_(*method.code(), pool_, goal) {}

  /// The instruction that pushed the operand `depth` slots below the top of the stack at `bci`.
  std::optional<Instruction> sourceOf(uint32_t bci, size_t depth) const {
    const std::optional<Sources>& sources = analysis_.before(bci);
    const uint32_t source = sources ? sources->stack.rbegin()[static_cast<ptrdiff_t>(depth)] : kUnknownSource;
    if (source == kUnknownSource) return std::nullopt;
    return decode(method_.code()->bytes, source);
  }

  /// Empty if the operand has no simple expression.
  std::string describe(uint32_t bci, size_t depth, int steps) const {
    const std::optional<Instruction> source = steps > 0 ? sourceOf(bci, depth) : std::nullopt;
    if (!source) return {};
    const auto orElse = [](const std::string& text, const char* standIn) { return text.empty() ? standIn : text; };
    switch (source->opcode) {
    case Iload:
    case Aload: return describeLocal(*source, analysis_.before(bci)->isWritten(source->operand));
    case AconstNull: return "null";
    case Sipush: return std::to_string(source->operand);
    case Iaload:
    case Aaload:
      return fmt::format("{}[{}]", orElse(describe(source->bci, 1, steps - 1), "<array>"),
                         orElse(describe(source->bci, 0, steps), "..."));
    case Getstatic: {
      const MemberRef field = pool_.memberRef(source->operand);
      return fmt::format("{}.{}", shortClassName(field.className), field.name);
    }
    case Getfield: {
      const std::string holder = describe(source->bci, 0, steps - 1);
      return fmt::format("{}{}{}", holder, holder.empty() ? "" : ".", pool_.memberRef(source->operand).name);
    }
    case Invokevirtual:
    case Invokespecial:
    case Invokestatic:
    case Invokeinterface: return describeMethod(pool_.memberRef(source->operand));
    default: return {};
    }
  }

private:
  std::string describeLocal(const Instruction& load, bool isWritten) const {
    if (const LocalVariable* variable = method_.code()->localVariableAt(load.bci, load.operand))
      return std::string(variable->name);
    for (unsigned i = 0; !isWritten && i < method_.argumentCount; ++i) {
      if (method_.slotOfArgument[i] != load.operand) continue;
      const unsigned number = method_.isStatic() ? i + 1 : i;
      return number == 0 ? "this" : fmt::format("<parameter{}>", number);
    }
    return fmt::format("<local{}>", load.operand);
  }

  const Method& method_;
  const ConstantPool& pool_;
  SourceAnalysis analysis_;
};

} // namespace

std::string describeNullPointer(const Method& method, uint32_t bci) {
  if (!method.code() || bci >= method.code()->bytes.size()) return {};
  const ConstantPool& pool = method.revision->file->pool;
  const Instruction instruction = decode(method.code()->bytes, bci);
  std::string action = describeAction(instruction, pool);
  if (action.empty()) return action;

  const Decompiler decompiler(method, bci);
  const size_t depth = StackEffect(instruction, pool).poppedSlots() - 1;
  const std::string expression = decompiler.describe(bci, depth, kMaxPathLength);
  if (expression.empty()) return action;
  const bool isResult = isInvoke(decompiler.sourceOf(bci, depth)->opcode);
  return fmt::format("{} because {}\"{}\" is null", action, isResult ? "the return value of " : "", expression);
}

} // namespace hunch::runtime
