#include "lab/report/LambdaNames.h"

#include "lab/report/Place.h"

#include <algorithm>

namespace hunch::lab {

void LambdaNames::add(const std::string& name, const std::string& sourceLine) {
  lines_[name] = sourceLine;
  lines_.try_emplace(withoutPackage(name), sourceLine);
}

std::string LambdaNames::applyTo(std::string_view text) const {
  constexpr std::string_view kBetweenNames = " ,;()'\"\n";
  std::string named;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<size_t>(text.find_first_of(kBetweenNames), 1));
    text.remove_prefix(word.size());

    // A class's name may be followed by one of its methods, and either by a colon.
    const size_t body = word.find("::lambda$");
    const std::string_view name = word.substr(0, word.find(':', body == std::string_view::npos ? 0 : body + 2));
    const auto found = name.find("ambda$") == std::string_view::npos ? lines_.end() : lines_.find(name);
    if (found == lines_.end())
      named += word;
    else
      named.append("lambda@").append(found->second).append(word.substr(name.size()));
  }
  return named;
}

} // namespace hunch::lab
