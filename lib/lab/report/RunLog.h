#pragma once

#include "support/Error.h"

#include "lab/report/LambdaNames.h"
#include "lab/report/Libraries.h"
#include "lab/report/Samples.h"
#include <functional>
#include <map>
#include <vector>

// An event log, gathered by compilation. Times are milliseconds since the start.
namespace hunch::lab {

struct Bet {
  std::string name;
  std::string kind;
  std::string evidence;
  std::string label;
  Path path;
  double runs = 0;
};

struct InliningStep {
  Place call;
  std::string callee;
  std::string reason;
  int depth = 0;
  bool isInlined = false;
};

/// A call or an allocation that is left in the code, or an allocation that is gone.
struct Remark {
  enum class Kind : uint8_t { Call, Allocation, Replaced };

  Kind kind;
  Path path;
  std::string subject;
  std::string reason;
  Path escape;
  double runs = 0;
};

struct Compile {
  int id = 0;
  int tier = 0; ///< 0 if the log ends before it is installed.
  std::string method;
  std::string descriptor;
  std::optional<Place> loop;
  double queuedAt = 0;
  double installedAt = 0;
  double ms = 0;
  int64_t codeBytes = 0;
  bool isFromCache = false;
  std::string cacheMiss; ///< Why it is not, in a run that has a cache.
  std::vector<Bet> bets;
  std::vector<InliningStep> inlining;
  std::vector<Remark> remarks;
  std::map<std::string, std::string> listings; ///< By form.
};

/// A trap, or an assumption that broke.
struct Failure {
  double time = 0;
  int compileId = 0;
  std::string bet; ///< Empty for a frame that was evicted.
  std::string reason;
  std::string met;
  Place place;
  bool isTrap = true;
  std::string evidence; ///< It tells apart the guards of one name, such as the predicates of one instruction.

  bool lostBet() const { return reason != "forced" && reason != "evicted"; }
};

struct Collection {
  double endedAt = 0;
  double ms = 0;
  std::string kind;
  int64_t usedAfter = 0;
  std::string cause;
};

/// A bailout, or a promotion that gave up.
struct Notice {
  Place place;
  std::string text;
  bool isBailout = false;
};

struct RunLog {
  std::map<int, Compile> compiles; ///< By id.
  std::vector<Failure> failures;
  std::vector<Collection> collections;
  std::vector<Notice> notices;
  /// What plugins add, each with the option that turns it off.
  std::vector<std::pair<std::string, std::string>> pluginFeatures;
  Samples samples;
  /// The jar, folder or module of each class, as a URL, unless that is `java.base` or unknown.
  std::map<std::string, std::string, std::less<>> sourceOfClass;
  LambdaNames lambdas;
  double duration = 0;
  bool hasEnded = false;
  std::vector<size_t> faultyLines;

  void forEachPlace(const std::function<void(Place&)>& visit);
};

Expected<RunLog> readRunLog(const std::string& path, const LibraryOptions& libraries = {});

} // namespace hunch::lab
