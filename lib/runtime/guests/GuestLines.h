#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace hunch::runtime {

/// The places in a guest's source that hunch.Speculation.position has named, each under a number above 0.
class GuestLines {
public:
  using Line = std::pair<std::string, int>;

  uint32_t numberOf(Line line) {
    const std::lock_guard lock(mutex_);
    const auto [entry, isNew] = numbers_.try_emplace(std::move(line), lines_.size() + 1);
    if (isNew) lines_.push_back(&entry->first);
    return entry->second;
  }

  const Line& operator[](uint32_t number) {
    const std::lock_guard lock(mutex_);
    return *lines_[number - 1];
  }

private:
  std::mutex mutex_;
  std::map<Line, uint32_t> numbers_;
  std::vector<const Line*> lines_;
};

} // namespace hunch::runtime
