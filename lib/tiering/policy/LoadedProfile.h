#pragma once

#include "profile/SavedProfile.h"
#include "runtime/code/Speculation.h"
#include "tiering/policy/MethodHistory.h"

#include <map>
#include <set>

namespace hunch::optimizer {
struct Compilation;
}

namespace hunch::runtime {
class Engine;
}

namespace hunch::tiering {

/// What -XX:LoadProfile has read. It fills each method's profile as the method turns up, and says when to optimize it.
/// Its callers are Running, and its lock is never held across a safepoint.
class LoadedProfile {
public:
  struct Advice {
    /// The saved run had tier-4 code for it, and this one has linked what that needs.
    bool isDue = false;
    /// Whether that is the code of the whole method, though a loop has reported.
    bool isForMethod = false;
    uint64_t priority = 0;
    /// Otherwise a factor on its thresholds, where code would be replaced soon or go unused. A wrong profile delays
    /// a compilation by no more than this.
    double patience = 1;
  };

  LoadedProfile(runtime::Engine& engine, MethodHistories& histories, std::vector<profile::SavedMethod> methods);

  /// `loop` is the bci of the loop head, at a back edge.
  Advice advise(runtime::MethodVersion& version, std::optional<uint32_t> loop);
  /// Whether advise may yet give Optimize for the method, so that it should report often.
  bool expects(runtime::MethodVersion& version);

  /// Has the compilation read the saved profiles, and give up if it comes too early. `thread` is its own.
  void attach(runtime::Thread& thread, optimizer::Compilation& compilation);

  void forgetDyingClasses();

private:
  struct Entry {
    const profile::SavedMethod* saved = nullptr;
    /// The saved classes and versions that have been added to the profile.
    std::set<const void*> bound;
    // Of the latest compilation that was premature.
    std::vector<runtime::CodePosition> unlinked;
    std::vector<runtime::MethodVersion*> lackingClasses;
    unsigned attempts = 0;
  };

  Entry& entryOf(runtime::MethodVersion& version);
  const profile::SavedMethod* findSaved(runtime::MethodVersion& version);
  /// Adds the classes that have been loaded by now. Returns whether those are all.
  bool bindClasses(runtime::MethodVersion& version);
  void bindOwnVersions(runtime::MethodVersion& version);
  void indexNewClasses();
  /// Among those that have been indexed.
  runtime::Class* findClass(const std::string& name, const runtime::MethodVersion& user) const;
  bool isExpected(runtime::MethodVersion& version);
  bool hasCaughtUp(const Entry& entry);
  bool isPremature(const optimizer::Compilation& compilation);

  runtime::Engine& engine_;
  MethodHistories& histories_;
  const std::vector<profile::SavedMethod> methods_;
  std::unordered_multimap<std::string_view, const profile::SavedMethod*> methodsByName_;
  std::mutex mutex_;
  std::unordered_map<runtime::MethodVersion*, Entry> entries_;
  std::multimap<std::string, runtime::Class*> classesByName_;
};

} // namespace hunch::tiering
