#pragma once

#include <algorithm>
#include <map>
#include <vector>

namespace hunch::lab {

/// Sums of time or of bytes, by key.
template <class Key>
class Tally {
public:
  struct Entry {
    Key key = {};
    double sum = 0;
  };

  void add(const Key& key, double amount) {
    sums_[key] += amount;
    total_ += amount;
  }

  double total() const { return total_; }

  double of(const Key& key) const {
    const auto found = sums_.find(key);
    return found == sums_.end() ? 0 : found->second;
  }

  /// The largest first. Equal ones are in the order of their keys.
  std::vector<Entry> ranked() const {
    std::vector<Entry> entries;
    entries.reserve(sums_.size());
    for (const auto& [key, sum] : sums_) entries.push_back({key, sum});
    std::ranges::sort(entries,
                      [](const Entry& a, const Entry& b) { return a.sum != b.sum ? a.sum > b.sum : a.key < b.key; });
    return entries;
  }

  /// Has a sum of 0 if there is none.
  Entry largest() const {
    const auto found = std::ranges::max_element(sums_, {}, [](const auto& each) { return each.second; });
    return found == sums_.end() ? Entry() : Entry{found->first, found->second};
  }

private:
  std::map<Key, double> sums_;
  double total_ = 0;
};

} // namespace hunch::lab
