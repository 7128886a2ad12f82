#include "backend/CodeMapping.h"

#include "runtime/code/CodeMap.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/BinaryFormat/ELF.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Support/Endian.h>

namespace hunch::backend {

namespace {

using llvm::MachineInstr;

/// An entry of the section is two such words: the offset, and the origin above the two flags.
constexpr unsigned kWordBytes = 4;
constexpr uint32_t kHasFrame = 1;
constexpr uint32_t kIsJumpTarget = 2;
constexpr unsigned kOriginShift = 2;

/// Empty blocks print nothing, so they count as part of the next.
bool isJumpTarget(const llvm::MachineBasicBlock& block) {
  return llvm::any_of(block.predecessors(), [&](const llvm::MachineBasicBlock* from) {
    return !from->isLayoutSuccessor(&block) || (from->empty() && isJumpTarget(*from));
  });
}

uint32_t originOf(const MachineInstr& instruction) {
  return instruction.getDebugLoc() ? instruction.getDebugLoc().getLine() : 0;
}

class CodeMapWriter final : public llvm::AsmPrinterHandler {
public:
  explicit CodeMapWriter(llvm::AsmPrinter& printer) : printer_(printer) {}

  void endModule() override {}

  void beginFunction(const llvm::MachineFunction* function) override {
    entries_.clear();
    blocksWithFrame_.clear();
    block_ = nullptr;
    origin_ = 0;
    isActive_ = function->getFunction().getSubprogram() != nullptr;
    if (!isActive_) return;

    // LLVM builds the frame only on the paths that need one.
    framePointer_ = function->getSubtarget().getRegisterInfo()->getFrameRegister(*function);
    for (const llvm::MachineBasicBlock* block : llvm::depth_first(function)) {
      bool hasFrame = blocksWithFrame_.contains(block);
      for (const MachineInstr& instruction : *block) hasFrame = hasFrameAfter(instruction, hasFrame);
      if (hasFrame) blocksWithFrame_.insert_range(block->successors());
    }
  }

  void beginInstruction(const MachineInstr* instruction) override {
    if (!isActive_ || instruction->isMetaInstruction()) return;
    const bool startsBlock = instruction->getParent() != block_;
    if (startsBlock) enterBlock(*instruction->getParent());
    if (originOf(*instruction) != 0) origin_ = originOf(*instruction);

    const uint32_t word = (origin_ << kOriginShift) | (hasFrame_ ? kHasFrame : 0) |
                          (startsBlock && isJumpTarget(*block_) ? kIsJumpTarget : 0);
    hasFrame_ = hasFrameAfter(*instruction, hasFrame_);
    if (!entries_.empty() && (entries_.back().second & ~kIsJumpTarget) == word) return;
    entries_.emplace_back(printer_.OutContext.createTempSymbol(), word);
    printer_.OutStreamer->emitLabel(entries_.back().first);
  }

  void endFunction(const llvm::MachineFunction*) override {
    if (!isActive_) return;
    llvm::MCStreamer& out = *printer_.OutStreamer;
    out.pushSection();
    out.switchSection(printer_.OutContext.getELFSection(kCodeMapSection, llvm::ELF::SHT_PROGBITS, 0));
    for (const auto& [label, word] : entries_) {
      out.emitAbsoluteSymbolDiff(label, printer_.CurrentFnSym, kWordBytes);
      out.emitIntValue(word, kWordBytes);
    }
    out.popSection();
  }

private:
  bool hasFrameAfter(const MachineInstr& instruction, bool hadFrame) const {
    const bool builds = instruction.getFlag(MachineInstr::FrameSetup);
    if (!builds && !instruction.getFlag(MachineInstr::FrameDestroy)) return hadFrame;
    return instruction.definesRegister(framePointer_, nullptr) ? builds : hadFrame;
  }

  /// Spills and the like have no origin. At the start of a block they go with what follows, not with another block.
  void enterBlock(const llvm::MachineBasicBlock& block) {
    block_ = &block;
    hasFrame_ = blocksWithFrame_.contains(&block);
    const auto first = llvm::find_if(block, [](const MachineInstr& each) { return originOf(each) != 0; });
    if (first != block.end()) origin_ = originOf(*first);
  }

  llvm::AsmPrinter& printer_;
  bool isActive_ = false;
  llvm::Register framePointer_;
  llvm::DenseSet<const llvm::MachineBasicBlock*> blocksWithFrame_;
  std::vector<std::pair<llvm::MCSymbol*, uint32_t>> entries_;

  // Where the printer is.
  const llvm::MachineBasicBlock* block_ = nullptr;
  uint32_t origin_ = 0;
  bool hasFrame_ = false;
};

} // namespace

void trackOrigins(llvm::Function& function) {
  llvm::Module& module = *function.getParent();
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  llvm::DIBuilder builder(module);
  llvm::DIFile* file = builder.createFile("origins", "");
  llvm::DICompileUnit* unit =
      builder.createCompileUnit(llvm::dwarf::DW_LANG_Java, file, "", true, "", 0, "", llvm::DICompileUnit::NoDebug);
  llvm::DISubprogram* scope =
      builder.createFunction(unit, function.getName(), "", file, 0, builder.createSubroutineType({}), 0,
                             llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
  function.setSubprogram(scope);
  builder.finalize();
}

void addCodeMapWriter(llvm::AsmPrinter& printer) {
  printer.addAsmPrinterHandler(std::make_unique<CodeMapWriter>(printer));
}

void readCodeMap(llvm::StringRef section, runtime::CodeMap& map) {
  using llvm::support::endian::read32le;
  for (const char* entry = section.begin(); entry != section.end(); entry += size_t{2} * kWordBytes) {
    const uint32_t word = read32le(entry + kWordBytes);
    map.ranges.push_back({read32le(entry), word >> kOriginShift, (word & kHasFrame) != 0, (word & kIsJumpTarget) != 0});
  }
}

} // namespace hunch::backend
