#pragma once

#include "lab/Process.h"

#include <map>

// What `hunch bench` is to measure.
namespace hunch::lab {

// Of a plan, and of a file of results.
inline constexpr size_t kMostPrograms = 10'000;
inline constexpr size_t kMostConfigurations = 1000;
inline constexpr double kMostSeconds = 1e6;

/// One way of running the programs.
struct Configuration {
  enum class Role : uint8_t { Plain, Ablation, Price };

  std::string name;
  Words options;
  Words command;       ///< Empty for this Hunch.
  bool isPeer = false; ///< The command is no Hunch, and so has none of its flags.
  Role role = Role::Plain;
  std::string reference; ///< The configuration that its ratio is to; empty for the first, which has none.
};

/// What a method's program is given before it is timed. Once the plan is made, each has one value.
struct Parameter {
  std::string name;
  Words values;
};

/// How a program's time is found. With neither a method nor a pattern, it is that of the whole process.
struct Timing {
  std::string method;
  std::string setup; ///< A method that is called once before it, and after the parameters are set.
  std::vector<Parameter> parameters;
  double seconds = 1;     ///< For which the method is called in its steady state.
  size_t iterations = 10; ///< The least number of batches of those calls.
  double maxWarmUp = 30;  ///< The further seconds for which a run may wait for that state.
  std::string pattern;
  std::string unit = "ms"; ///< Of the pattern's number.
  std::string ignored;     ///< A pattern for the lines of output that may differ.

  std::string_view mode() const { return !method.empty() ? "method" : !pattern.empty() ? "pattern" : "process"; }
};

struct Workload {
  std::string name;
  Words arguments; ///< As for `hunch run`.
  std::string directory;
  Timing timing;
  /// By configuration: the whole arguments for a peer that runs another language.
  std::map<std::string, Words> argumentsFor;
  /// Whether some configuration runs it in another program that embeds Hunch.
  bool hasOwnVm = false;
};

struct Plan {
  std::vector<Configuration> configurations;
  std::vector<Workload> workloads;
  std::vector<Command> setup;
  size_t runs = 0; ///< 0 for as many as make the ratios clear.
};

} // namespace hunch::lab
