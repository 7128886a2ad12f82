#include "ir/Effects.h"

#include "ir/Node.h"

namespace hunch::ir {

namespace {

unsigned traitsOfLeaf(const runtime::SlowPath& leaf) {
  using enum runtime::SlowPath::Effects;
  switch (leaf.effects) {
  case Pure: return kPure;
  case Reads: return kReads;
  case Leaf:
  case ReadsMemory:
  case Any: break;
  }
  return kReads | kWrites;
}

/// The operation's traits, and what this node adds to them.
unsigned traitsOf(const Node& node) {
  const unsigned traits = node.is(Op::CallLeaf) ? traitsOfLeaf(node.helper()) : infoOf(node.op).traits;
  if (node.isVolatile) return traits | kWrites;
  if (node.is(Op::Call) && node.state) return traits | kCalls;
  if (node.is(Op::Load) && node.as<Access>().ordering != Ordering::Plain) return traits | kStays;
  return traits;
}

/// With no object, an access is to native memory, or else to a static field through its symbol.
bool isRawAccessToNativeMemory(const Node& node) {
  return (node.is(Op::LoadRaw) || node.is(Op::StoreRaw)) && node.inputs[0]->isNull() && !node.inputs[1]->is(Op::Symbol);
}

Region regionOf(const Node& node) {
  if (node.isVolatile) return {};
  if (const auto* named = std::get_if<NamedField>(&node.payload)) return Region::of(*named->field);
  if (const auto* access = std::get_if<Access>(&node.payload)) return access->region;
  if (isRawAccessToBytes(node)) return Region::elementsOf(BasicType::Byte);
  if (isRawAccessToNativeMemory(node)) return {Region::Kind::Native};
  if (node.is(Op::GuestThread)) return {Region::Kind::Thread};
  const bool isOfArray = node.is(Op::LoadElement) || node.is(Op::StoreElement) || node.is(Op::CopyElements);
  return isOfArray ? Region::elementsOf(node.valueType()) : Region();
}

} // namespace

bool isRawAccessToBytes(const Node& node) {
  if (!node.is(Op::LoadRaw) && !node.is(Op::StoreRaw)) return false;
  const runtime::Class* type = node.inputs[0]->stamp.type;
  const bool isOfHeader = node.inputs[1]->isConstant() && node.inputs[1]->bits() < heap::kArrayElementsOffset;
  return type && type->isArray() && type->component->basicType == BasicType::Byte && !isOfHeader && !node.isVolatile;
}

Effects effectsOf(const Node& node) {
  const unsigned traits = traitsOf(node);
  const auto has = [traits](unsigned any) { return (traits & any) != 0; };
  Effects effects{.isPure = has(kPure),
                  .needsChecks = has(kChecked),
                  .mustStay = has(kStays | kWrites | kCalls | kTraps | kEnds),
                  .allocates = has(kAllocates),
                  .reachesSafepoint = has(kCalls),
                  .mayTrap = has(kTraps)};
  if (has(kReads)) effects.reads = regionOf(node);
  if (has(kWrites)) effects.writes = regionOf(node);
  return effects;
}

} // namespace hunch::ir
