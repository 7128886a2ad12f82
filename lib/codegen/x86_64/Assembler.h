#pragma once

#include "codegen/Emitter.h"

#include <xbyak/xbyak.h>

#include "runtime/code/CodeMap.h"
#include <array>
#include <span>
#include <vector>

namespace hunch::runtime {
class CodeCache;
struct CompiledCode;
} // namespace hunch::runtime

namespace hunch::codegen {

/// In the processor's encoding, in which opposites differ in the lowest bit.
enum class Condition : uint8_t {
  Overflow = 0,
  Below = 2,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Parity = 10,
  Less = 12,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
  Always,
};

constexpr Condition operator!(Condition condition) { return Condition(static_cast<uint8_t>(condition) ^ 1U); }

enum class Section : uint8_t { Hot, Cold, Exits };

/// Xbyak, with three sections that end up one after the other, and a way to take code back. Xbyak's own labels allow
/// neither, and cost a hash table.
class Assembler : public Xbyak::CodeGenerator {
public:
  static constexpr size_t kSectionBytes = size_t{16} << 20;
  static constexpr size_t kScratchBytes = 3 * kSectionBytes;

  /// Sends code to another section for its lifetime.
  class InSection {
  public:
    InSection(Assembler& assembler, Section section) : assembler_(assembler), outer_(assembler.switchTo(section)) {}
    InSection(const InSection&) = delete;
    InSection& operator=(const InSection&) = delete;
    ~InSection() { assembler_.switchTo(outer_); }

  private:
    Assembler& assembler_;
    Section outer_;
  };

  struct Checkpoint {
    std::array<size_t, 3> ends;
    size_t fixups;
    size_t externals;
    size_t ranges;
  };

  explicit Assembler(uint8_t* scratch) : CodeGenerator(kScratchBytes, scratch) {}

  Section section() const { return section_; }

  Label newLabel();
  /// Takes back a jump to this very place, if one came just before.
  void bind(Label label);
  /// Makes a label stand for one that is bound.
  void bindAs(Label label, Label bound) { labels_[static_cast<size_t>(label)] = labels_[static_cast<size_t>(bound)]; }
  void jump(Condition condition, Label label);
  void jump(Label label) { jump(Condition::Always, label); }
  void jumpOutside(const void* target);
  void callOutside(const void* target);
  void loadAddress(const Xbyak::Reg64& target, Label label);
  /// Four bytes that hold the distance from their own end to the label.
  void emitDistance(Label label);
  /// Orders stores before loads.
  void fullFence();

  /// A short jump over the code that `emit` makes.
  template <class Emit>
  void skipIf(Condition condition, Emit emit) {
    const size_t jumpEnd = beginSkip(condition);
    emit();
    endSkip(jumpEnd);
  }

  /// Cold code that starts at the label returned, and goes on at `resume`. The current section is the hot one.
  template <class Emit>
  Label outOfLine(Label resume, Emit emit) {
    const InSection cold(*this, Section::Cold);
    const Label start = newLabel();
    bind(start);
    emit();
    jump(resume);
    return start;
  }

  /// The operand for a field of the thread. Call it just once for an instruction: it emits the segment prefix.
  Xbyak::Address threadField(size_t offset) {
    putSeg(gs);
    return qword[Xbyak::RegExp(offset)];
  }

  /// For a CodeMap: what follows, in any section, comes from this origin.
  void startRange(uint32_t origin, bool hasFrame, bool isJumpTarget = false);

  Checkpoint checkpoint();
  void rollBack(const Checkpoint& checkpoint);

  /// Whether every section could still take the largest instruction.
  bool hasRoom();
  /// Ends the code and copies it into the cache. Gives `code` its memory, its entry and its map's ranges, unless the
  /// cache is full.
  bool placeIn(runtime::CodeCache& cache, runtime::CompiledCode& code);
  /// Where a position in the scratch buffer is once the code is placed.
  uint32_t finalOffset(size_t position) const { return starts_[position / kSectionBytes] + (position % kSectionBytes); }
  uint32_t finalOffset(Label label) const { return finalOffset(labels_[static_cast<size_t>(label)]); }

private:
  struct Fixup {
    uint32_t end;
    Label label;
  };
  struct External {
    uint32_t end;
    const void* target;
  };

  Section switchTo(Section section);
  size_t beginSkip(Condition condition);
  void endSkip(size_t jumpEnd);
  void emitDistance(const void* target);
  size_t layOut();
  void copyTo(std::span<uint8_t> memory) const;
  std::vector<runtime::CodeMap::Range> finalRanges() const;

  Section section_ = Section::Hot;
  std::array<size_t, 3> ends_ = {0, kSectionBytes, 2 * kSectionBytes};
  std::array<size_t, 3> starts_ = {};
  std::vector<uint32_t> labels_;
  std::vector<Fixup> fixups_;
  std::vector<External> externals_;
  std::vector<runtime::CodeMap::Range> ranges_; ///< At positions in the scratch buffer.
  /// The end of the latest unconditional jump, unless something leads to that place.
  size_t removableJumpEnd_ = SIZE_MAX;
};

} // namespace hunch::codegen
