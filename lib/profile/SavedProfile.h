#pragma once

#include "profile/Counters.h"
#include "runtime/classes/Method.h"
#include "support/Error.h"
#include "support/TrapReason.h"

#include <vector>

// The file of -XX:SaveProfile and -XX:LoadProfile, which docs/profiles.md describes.
namespace hunch::profile {

struct SavedMethod;

/// One instruction. Whatever does not suit the instruction that is at its bci now is ignored.
struct SavedSite {
  uint32_t bci = 0;
  int line = -1; ///< For the reader alone.
  BranchCounts branch = {};
  uint64_t calls = 0;
  std::vector<uint64_t> cases;
  std::vector<std::pair<std::string, uint64_t>> classes;
  uint64_t others = 0;
  uint64_t nulls = 0;
  std::vector<TrapReason> traps;
  std::vector<SavedMethod> copies;
};

/// What tier 4 had made of a method when the run ended.
struct Outcome {
  bool isOptimized = false;
  bool isInlined = false;
  std::vector<uint32_t> loops; ///< The heads that had OSR code.
  uint64_t priority = 0;       ///< The samples that found a thread in that code.
};

struct SavedMethod {
  std::string name; ///< "pkg.Class::name"
  std::string descriptor;
  uint64_t bytes = 0; ///< Of its bytecode, or 0 for any.
  uint64_t invocations = 0;
  uint64_t backEdges = 0;
  runtime::Sharing sharing = runtime::Sharing::None;
  Outcome outcome;
  std::vector<SavedSite> sites;
};

/// Counts all but the 16 commonest classes as `others`. A profile has rows for far fewer.
void keepCommonestClasses(SavedSite& site);

Expected<std::vector<SavedMethod>> readProfile(const std::string& path);
/// The same for text that has been read from `path` already.
Expected<std::vector<SavedMethod>> parseProfile(const std::string& path, const std::string& text);
std::string formatProfile(std::span<const SavedMethod> methods);

/// As the file has them.
std::string savedNameOf(const runtime::Class& type);
std::string savedNameOf(const runtime::Method& method);

} // namespace hunch::profile
