#include "draft/x86_64/Moves.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/MathExtras.h>

namespace hunch::draft {

namespace {

Xbyak::Address addressOf(Home slot) { return Xbyak::util::qword[Xbyak::util::rbp + slot.number]; }

void moveToGeneral(Assembler& masm, Register to, Home from) {
  if (from.kind == Home::Kind::Literal) return masm.mov(quad(to), from.number);
  if (from.kind == Home::Kind::Slot) return masm.mov(quad(to), addressOf(from));
  isVector(from.reg()) ? masm.vmovq(quad(to), vector(from.reg())) : masm.mov(quad(to), quad(from.reg()));
}

void moveToVector(Assembler& masm, Register to, Home from) {
  if (from == Home::ofBits(0)) return masm.vxorps(vector(to), vector(to), vector(to));
  if (from.kind == Home::Kind::Slot) return masm.vmovq(vector(to), addressOf(from));
  if (from.kind == Home::Kind::Literal) {
    moveToGeneral(masm, kScratch, from);
    from = Home::of(kScratch);
  }
  isVector(from.reg()) ? masm.vmovaps(vector(to), vector(from.reg())) : masm.vmovq(vector(to), quad(from.reg()));
}

void moveToSlot(Assembler& masm, Home to, Home from) {
  if (from.kind == Home::Kind::Literal && llvm::isInt<32>(from.number)) return masm.mov(addressOf(to), from.number);
  if (from.kind != Home::Kind::Register) {
    moveToGeneral(masm, kScratch, from);
    from = Home::of(kScratch);
  }
  isVector(from.reg()) ? masm.vmovq(addressOf(to), vector(from.reg())) : masm.mov(addressOf(to), quad(from.reg()));
}

} // namespace

void emitMove(Assembler& masm, Home to, Home from) {
  if (to == from) return;
  if (to.kind == Home::Kind::Slot) return moveToSlot(masm, to, from);
  isVector(to.reg()) ? moveToVector(masm, to.reg(), from) : moveToGeneral(masm, to.reg(), from);
}

void emitAtOnce(Assembler& masm, Moves moves) {
  llvm::erase_if(moves, [](const Move& move) { return move.to == move.from; });
  // The numbers of slots are negative, and those of registers are not.
  llvm::SmallDenseMap<int64_t, unsigned, 32> readers;
  for (const Move& move : moves)
    if (move.from.kind != Home::Kind::Literal) ++readers[move.from.number];

  while (!moves.empty()) {
    const size_t pending = moves.size();
    llvm::erase_if(moves, [&](const Move& move) {
      if (readers.lookup(move.to.number) != 0) return false;
      emitMove(masm, move.to, move.from);
      if (move.from.kind != Home::Kind::Literal) --readers[move.from.number];
      return true;
    });
    if (moves.size() != pending) continue;
    // Only cycles are left, so each source has one reader. With one of them set aside, its cycle unwinds.
    Home& source = moves.front().from;
    emitMove(masm, Home::of(kVectorScratch), source);
    --readers[source.number];
    source = Home::of(kVectorScratch);
    ++readers[source.number];
  }
}

} // namespace hunch::draft
