// Slots of the heap. heap::ReferenceFormat and Heap::storeReference are the twins.
#include "codegen/Sequences.h"
#include "heap/Heap.h"

namespace hunch::codegen {

namespace {

using enum Variable::Kind;

Memory asStored(const Emitter& emitter, const Memory& slot) {
  return slot.as(emitter.target.compression ? Storage::Compressed : Storage::Reference);
}

/// Puts the reference into `stored`, in the form that a slot holds.
Variable encode(Emitter& emitter, Variable stored, Variable reference) {
  const std::optional<Compression>& compression = emitter.target.compression;
  stored = stored.as(compression ? Compressed : Reference);
  compression ? emitter.compress(stored, reference, *compression) : emitter.move(stored, reference);
  return stored;
}

/// The write barrier. It overwrites `card`.
void markCard(Emitter& emitter, const Memory& slot, Variable card) {
  const Variable table = emitter.temporary(Word);
  emitter.locate(card, slot.address);
  emitter.compute(Operation::ShiftRight, card, static_cast<int32_t>(heap::kCardShift));
  emitter.move(table, emitter.target.cardTable);
  emitter.store({{.base = table, .index = card}, Storage::U8, {Region::Kind::Cards}}, int32_t{heap::kDirtyCard});
}

} // namespace

void loadReference(Emitter& emitter, Variable result, const Memory& slot) {
  const std::optional<Compression>& compression = emitter.target.compression;
  emitter.move(result.as(compression ? Compressed : Reference), asStored(emitter, slot));
  if (compression) emitter.expand(result, result.as(Compressed), *compression);
}

void storeReference(Emitter& emitter, const Memory& slot, Variable value, Barrier barrier) {
  const Variable scratch = emitter.temporary(Word);
  emitter.store(asStored(emitter, slot), emitter.target.compression ? encode(emitter, scratch, value) : value);
  if (barrier == Barrier::Needed) markCard(emitter, slot, scratch);
}

void storeNull(Emitter& emitter, const Memory& slot) { emitter.store(asStored(emitter, slot), 0); }

Variable exchangeReference(Emitter& emitter, const Memory& slot, Variable expected, Variable desired) {
  const Variable found = encode(emitter, emitter.temporary(Word), expected);
  const Variable scratch = emitter.temporary(Word);
  emitter.exchange(asStored(emitter, slot), found, encode(emitter, scratch, desired), std::nullopt);
  if (const std::optional<Compression>& compression = emitter.target.compression)
    emitter.expand(found.as(Reference), found, *compression);
  markCard(emitter, slot, scratch);
  return found.as(Reference);
}

} // namespace hunch::codegen
