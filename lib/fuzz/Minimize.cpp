#include "fuzz/Minimize.h"

#include <map>

namespace hunch::fuzz {

lab::Words minimize(const lab::Words& items, const std::function<bool(const lab::Words&)>& fails) {
  std::map<lab::Words, bool> known;
  lab::Words kept = items;
  // Leaves out runs of items, which halve in length down to one.
  for (size_t length = kept.size(); length > 0;) {
    bool hasShrunk = false;
    for (size_t start = 0; start < kept.size();) {
      lab::Words rest = kept;
      rest.erase(rest.begin() + start, rest.begin() + std::min(start + length, rest.size()));
      const auto [answer, isNew] = known.try_emplace(rest);
      if (isNew) answer->second = fails(rest);
      if (answer->second) {
        kept = std::move(rest);
        hasShrunk = true;
      } else {
        start += length;
      }
    }
    if (length == 1 && !hasShrunk) break;
    length = (length + 1) / 2;
  }
  return kept;
}

} // namespace hunch::fuzz
