#pragma once

#include "lab/report/Samples.h"

#include <nlohmann/json_fwd.hpp>

#include <unordered_map>

namespace hunch::lab {

/// The `method`, `bci`, `file` and `line` of an event or of one of its rows.
Place readPlace(const nlohmann::json& object);

/// Reads the events that make up the samples of a log.
class SampleReader {
public:
  explicit SampleReader(Samples& samples) : samples_(samples) {}

  /// Returns false if the event is of another kind. What refers to a line that was lost is read without it.
  bool read(std::string_view kind, const nlohmann::json& event);

private:
  void readTime(const nlohmann::json& event);
  Stack stackOf(const nlohmann::json& event);

  Samples& samples_;
  std::unordered_map<int64_t, const Frame*> frames_;
  std::unordered_map<int64_t, Stack> stacks_;
  std::unordered_map<std::string, Stack> methodStacks_; ///< For samples that name only a method.
};

} // namespace hunch::lab
