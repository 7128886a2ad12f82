#include "draft/x86_64/Operands.h"

#include "draft/BlockOrder.h"

namespace hunch::draft {

using namespace ir;

namespace {

Condition testFloatingPoint(Unit& unit, const Node& comparison) {
  Assembler& masm = unit.masm;
  const Type type = comparison.inputs[0]->result;
  const Register first = unit.registers.use(comparison.inputs[0]);
  const Register second = unit.registers.use(comparison.inputs[1]);
  if (!comparison.is(Op::Equal)) {
    compareFloatingPoint(masm, isWide(type), vector(second), vector(first));
    return comparison.is(Op::Less) ? Condition::Above : Condition::AboveOrEqual;
  }
  const Xbyak::Xmm mask = vector(kVectorScratch);
  isWide(type) ? masm.vcmpeqsd(mask, vector(first), vector(second))
               : masm.vcmpeqss(mask, vector(first), vector(second));
  masm.vmovd(half(kScratch), mask);
  masm.test(half(kScratch), half(kScratch));
  return Condition::NotEqual;
}

Condition conditionOf(const Node& comparison, bool isSwapped) {
  if (comparison.is(Op::Equal)) return Condition::Equal;
  if (comparison.is(Op::Below)) return isSwapped ? Condition::Above : Condition::Below;
  return isSwapped ? Condition::Greater : Condition::Less;
}

Condition compare(Unit& unit, const Node& comparison) {
  if (isFloatingPoint(comparison.inputs[0]->result)) return testFloatingPoint(unit, comparison);
  Assembler& masm = unit.masm;
  // A literal can only be the second operand. So can a load, unless it is compared with an immediate.
  const auto rankOf = [&](const Node* value) {
    return immediateOf(*value) ? 2 : unit.selection.isFolded(*value) ? 1 : 0;
  };
  const bool isSwapped = rankOf(comparison.inputs[0]) > rankOf(comparison.inputs[1]);
  const Node& left = *comparison.inputs[isSwapped ? 1 : 0];
  const Node& right = *comparison.inputs[isSwapped ? 0 : 1];

  const Source second = resolveSource(unit, right);
  if (unit.selection.isFolded(left)) {
    const auto& access = left.as<Access>();
    masm.cmp(resolveAddress(unit, left, access.place).sized(masm, codegen::bytesOf(access.storage)),
             std::get<int32_t>(second));
  } else if (const Xbyak::Reg32e first = sized(unit.registers.use(&left), left.result); right.isConstant(0)) {
    masm.test(first, first);
  } else {
    withSource(masm, second, isWide(left.result), [&](const auto& operand) { masm.cmp(first, operand); });
  }
  return conditionOf(comparison, isSwapped);
}

class SwitchEmitter {
public:
  SwitchEmitter(Unit& unit, const Node& node)
      : masm_(unit.masm), jumps_(unit.jumps), block_(*node.block), key_(unit.registers.use(node.inputs[0])),
        table_(unit.registers.allocate(Type::Long)) {}

  void run() {
    std::vector<SwitchCase> cases = block_.cases;
    std::ranges::sort(cases, {}, &SwitchCase::key);
    const size_t likeliest = likeliestEdge(block_);
    const auto isLikeliest = [&](const SwitchCase& entry) { return entry.successor == likeliest; };
    if (cases.size() > kMostTests && sharesOfEdges(block_)[likeliest] > kDominantShare &&
        llvm::count_if(cases, isLikeliest) == 1)
      test(*llvm::find_if(cases, isLikeliest));
    search(cases);
  }

private:
  static constexpr size_t kMostTests = 4;
  static constexpr int64_t kTableEntriesForEachCase = 8;
  static constexpr double kDominantShare = 0.6;

  Label labelOf(size_t successor) const { return jumps_.labelOf(*block_.successors[successor]); }
  Label defaultLabel() const { return labelOf(block_.successors.size() - 1); }

  void test(SwitchCase entry) {
    masm_.cmp(half(key_), entry.key);
    masm_.jump(Condition::Equal, labelOf(entry.successor));
  }

  void search(llvm::ArrayRef<SwitchCase> cases) {
    if (cases.size() <= kMostTests) {
      for (const SwitchCase entry : cases) test(entry);
      return masm_.jump(defaultLabel());
    }
    const int64_t span = int64_t{cases.back().key} - cases.front().key + 1;
    if (span <= kTableEntriesForEachCase * std::ssize(cases)) return jumpThroughTable(cases, span);
    const size_t middle = cases.size() / 2;
    const Label upper = masm_.newLabel();
    masm_.cmp(half(key_), cases[middle].key);
    masm_.jump(Condition::GreaterOrEqual, upper);
    search(cases.take_front(middle));
    masm_.bind(upper);
    search(cases.drop_front(middle));
  }

  /// Each entry is the distance from its own end to its target.
  void jumpThroughTable(llvm::ArrayRef<SwitchCase> cases, int64_t span) {
    using Xbyak::util::dword, Xbyak::util::ptr;
    const Label table = masm_.newLabel();
    masm_.mov(half(kScratch), half(key_));
    masm_.sub(half(kScratch), cases.front().key);
    masm_.cmp(half(kScratch), span);
    masm_.jump(Condition::AboveOrEqual, defaultLabel());
    masm_.loadAddress(quad(table_), table);
    masm_.lea(quad(table_), ptr[quad(table_) + quad(kScratch) * sizeof(int32_t) + sizeof(int32_t)]);
    masm_.movsxd(quad(kScratch), dword[quad(table_) - sizeof(int32_t)]);
    masm_.add(quad(table_), quad(kScratch));
    masm_.jmp(quad(table_));

    const Assembler::InSection last(masm_, codegen::Section::Exits);
    masm_.bind(table);
    int64_t key = cases.front().key;
    for (const SwitchCase entry : cases) {
      for (; key < entry.key; ++key) masm_.emitDistance(defaultLabel());
      masm_.emitDistance(labelOf(entry.successor));
      ++key;
    }
  }

  Assembler& masm_;
  const Jumps& jumps_;
  const Block& block_;
  const Register key_;
  const Register table_;
};

} // namespace

Condition emitTest(Unit& unit, const Node& truth) {
  if (unit.selection.isFolded(truth)) return compare(unit, truth);
  const Xbyak::Reg32 value = half(unit.registers.use(&truth));
  unit.masm.test(value, value);
  return Condition::NotEqual;
}

void emitComparison(Unit& unit, const Node& node) {
  const Condition condition = compare(unit, node);
  const Register result = unit.registers.define();
  emitSetIf(unit.masm, condition, result);
  unit.masm.movzx(half(result), lowByte(result));
}

void emitThreeWayComparison(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const Type type = node.inputs[0]->result;
  const Register first = unit.registers.use(node.inputs[0]);
  const Register second = unit.registers.use(node.inputs[1]);
  const Register result = unit.registers.define();
  Condition above = Condition::Greater;
  Condition below = Condition::Less;
  if (!isFloatingPoint(type)) {
    masm.cmp(sized(first, type), sized(second, type));
  } else if (node.as<NanResult>().value < 0) {
    compareFloatingPoint(masm, isWide(type), vector(first), vector(second));
    std::tie(above, below) = std::pair(Condition::Above, Condition::Below);
  } else {
    compareFloatingPoint(masm, isWide(type), vector(second), vector(first));
    std::tie(above, below) = std::pair(Condition::Below, Condition::Above);
  }
  emitSetIf(masm, above, result);
  emitSetIf(masm, below, kScratch);
  masm.sub(lowByte(result), lowByte(kScratch));
  masm.movsx(half(result), lowByte(result));
}

void emitSelect(Unit& unit, const Node& node) {
  const Condition condition = emitTest(unit, *node.inputs[0]);
  const Register ifTrue = unit.registers.use(node.inputs[1]);
  const Register result = unit.registers.defineOver(node.inputs[2]);
  if (!isVector(result)) return emitMoveIf(unit.masm, condition, result, ifTrue);
  unit.masm.skipIf(!condition, [&] { unit.masm.vmovaps(vector(result), vector(ifTrue)); });
}

void emitSwitch(Unit& unit, const Node& node) { SwitchEmitter(unit, node).run(); }

} // namespace hunch::draft
