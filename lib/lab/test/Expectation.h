#pragma once

#include "lab/Records.h"

#include <functional>
#include <optional>

// What a test may claim about a run, besides its output.
namespace hunch::lab {

/// What a run has left behind.
struct RunRecords {
  Counters statistics;
  std::vector<Event> events;
};

struct Expectation {
  std::string text;
  /// Nothing if it holds. Otherwise what happened instead, to follow "but".
  std::function<std::optional<std::string>(const RunRecords&)> check;
  bool needsEvents = true;
};

/// A comparison of dotted keys of the statistics, or numbers: "compilations.osr >= 1".
Expected<Expectation> parseClaim(std::string_view text);

/// A method pattern, and what the compiler does with it: "Main::run inlines Main::step".
Expected<Expectation> parseExpectation(std::string_view text);

} // namespace hunch::lab
