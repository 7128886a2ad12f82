#include "optimizer/view/GuestView.h"

#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/guests/Guests.h"

namespace hunch::optimizer {

using codegen::combineIdentities;
using codegen::identityOf;
using profile::GuestPositions;
using runtime::MethodVersion;
using Kind = codegen::Question::Kind;

MethodVersion* GuestView::positionAt(MethodVersion& whole, uint32_t bci, int32_t pc) {
  return GuestPositions::of(whole).at(bci, pc);
}

std::optional<int32_t> GuestView::steadyValueAt(const MethodVersion& position, GuestPositions::Place place) const {
  constexpr uint64_t kIsSteady = uint64_t{1} << 32;
  const std::optional<int32_t> live = GuestPositions::of(position.whole()).steadyValueAt(position, place);
  const uint64_t where = combineIdentities(combineIdentities(identityOf(position), place.slot), place.offset);
  const uint64_t chosen =
      links_.choose(live ? kIsSteady | static_cast<uint32_t>(*live) : 0, Kind::SteadyValue, *position.method, where);
  return chosen != 0 ? std::optional(static_cast<int32_t>(chosen)) : std::nullopt;
}

size_t GuestView::sizeOf(MethodVersion& version) {
  const auto [size, isNew] = sizes_.try_emplace(&version);
  if (isNew)
    size->second =
        links_.choose(profile::MethodProfile::of(version).parts, Kind::GuestSize, *version.method, identityOf(version));
  return size->second;
}

uint32_t GuestView::numberOfLine(std::string file, int line) const {
  return engine_.guests().lines.numberOf({std::move(file), line});
}

void GuestView::warnOnce(std::string key, std::string_view text) const {
  engine_.guests().warnOnce(std::move(key), text);
}

} // namespace hunch::optimizer
