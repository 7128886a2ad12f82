#include "optimizer/lower/SweepSites.h"

#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;
using codegen::GuardSweep;

/// A guard has the name of its bet, and a call has its inlining path in the same form.
std::string SweepSites::nameOf(const Node& node, GuardSweep::Kind kind) {
  std::string name = "call";
  if (kind == GuardSweep::Kind::Guard) {
    name = source_.speculations[node.speculation].name();
  } else {
    char separator = '@';
    const std::vector<runtime::CodePosition> path = pathOf(node.state);
    for (const runtime::CodePosition& position : llvm::reverse(path))
      name += fmt::format("{}{}{}:{}", std::exchange(separator, '>'), position.method().qualifiedName(),
                          position.guestPart(), position.bci);
  }
  // A name must fit on a line of a list, and a class file's names may hold anything.
  std::ranges::replace_if(name, [](unsigned char byte) { return byte <= ' ' || byte >= 0x7F; }, '_');
  if (source_.osrBci) name += fmt::format("%{}", *source_.osrBci);
  const unsigned uses = ++usesOfName_[name];
  return uses > 1 ? fmt::format("{}#{}", name, uses) : name;
}

SweepSites::Visit SweepSites::count(const Node& node, GuardSweep::Kind kind) {
  const GuardSweep::Site& site = sweep_.addSite(nameOf(node, kind), kind);
  const codegen::Memory counter = {
      {Symbol::named(Symbol::Kind::Counter, site.name.c_str(), &site.visits)}, Storage::I64, {}, Ordering::Pinned};
  Node* earlier = emitter_.valueOf(counter);
  emitter_.store(counter, emitter_.variableOf(emitter_.emit(Op::Add, Type::Long, {earlier, emitter_.longConstant(1)})));
  if (!site.isChosen) return {site.number, nullptr};
  // Clearing that one bit leaves zero at exactly the two visits that are forced.
  static_assert(std::has_single_bit(GuardSweep::kVisitsBetweenTraps));
  Node* rest = emitter_.emit(Op::And, Type::Long,
                             {earlier, emitter_.longConstant(~static_cast<int64_t>(GuardSweep::kVisitsBetweenTraps))});
  return {site.number, emitter_.emit(Op::Equal, Type::Bool, {rest, emitter_.longConstant(0)})};
}

} // namespace hunch::optimizer
