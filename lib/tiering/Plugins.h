#pragma once

// THE ENGINE'S INSIDE. A plugin includes this header, and through it the IR and the runtime. None of it is stable: a
// plugin is built for one version of Hunch. docs/plugins.md is the guide.

#include "backend/Backend.h"
#include "baseline/Compiler.h"
#include "optimizer/Optimizer.h"

/// Defines a plugin's entry, which is called with the Plugins of each engine before that runs anything.
#define HUNCH_PLUGIN(plugins)                                                                                          \
  extern "C" [[gnu::visibility("default")]] const char hunchPluginVersion[] = HUNCH_VERSION;                           \
  extern "C" [[gnu::visibility("default")]] void hunchPlugin(hunch::tiering::Plugins& plugins)

namespace hunch::draft {
class Drafter;
}

namespace hunch::tiering {

/// A kind of speculation on calls: its profile and its bet. Any thread may call any of these.
struct Speculator {
  /// Whether calls of a method that has just been loaded are to be profiled.
  std::function<bool(const runtime::Method& callee)> observes;
  /// Sees such a call in the interpreter or at tier 3, and returns false once it has seen enough of this site. It must
  /// not allocate in the heap or run guest code.
  std::function<bool(runtime::CodePosition site, runtime::Method& callee, runtime::Arguments arguments)> record;
  /// Sees every call that tier 4 translates.
  std::function<void(const optimizer::CallSite& call, runtime::SpeculationKind kind)> bet;
  /// Classes are being unloaded, and the world is stopped. It drops each class and version that it holds whose
  /// `isDying` is true.
  std::function<void()> forgetDyingClasses = nullptr;
};

/// Each is given Hunch's own compiler, to use or not.
using BaselineCompiler =
    std::function<codegen::Outcome<baseline::Result>(baseline::Compiler&, runtime::MethodVersion&, int tier)>;
using OptimizingCompiler =
    std::function<codegen::Outcome<std::unique_ptr<runtime::CompiledCode>>(optimizer::Compilation&, backend::Backend&)>;

/// All that the plugins of one engine have added to it.
class Plugins {
public:
  explicit Plugins(const Flags& flags);

  /// Loads each -XX:Plugin, and refuses the options that none of them took.
  Expected<void> load();

  const Flags& flags() const { return flags_; }

  /// These declare -XX:+NAME and -XX:NAME=, and return what the user chose.
  bool addSwitch(std::string_view name, bool initial);
  std::string addText(std::string_view name);

  /// Reports, `hunch opt` and -XX:DisablePass know a pass as "plugin:NAME".
  void addPass(std::string_view name, std::function<void(optimizer::Compilation&)> pass);
  /// A pass over tier 4's finished code, before that is installed.
  void addCodePass(std::string_view name, std::function<void(runtime::CompiledCode&)> pass);

  /// Its bets and its traps are called "plugin_NAME".
  void addSpeculation(std::string_view name, Speculator speculator);

  /// `tier` is 1, 2 or 3.
  void setBaselineCompiler(int tier, BaselineCompiler compiler);
  void setOptimizingCompiler(OptimizingCompiler compiler) { optimizingCompiler_ = std::move(compiler); }

  // The rest is the engine's side.
  /// For each switch that is on, each pass and each kind of bet: its name, and the option that turns it off.
  const std::vector<std::pair<std::string, std::string>>& features() const { return features_; }
  const optimizer::Extensions& extensions() const { return extensions_; }
  void forgetDyingClasses() const;
  bool observes(const runtime::Method& callee) const;
  bool record(runtime::CodePosition site, runtime::Method& callee, runtime::Arguments arguments) const;
  codegen::Outcome<baseline::Result> compile(baseline::Compiler& own, runtime::MethodVersion& version, int tier) const;
  codegen::Outcome<std::unique_ptr<runtime::CompiledCode>>
  compile(optimizer::Compilation& compilation, backend::Backend& own, draft::Drafter* drafter = nullptr) const;
  bool replacesOptimizer() const { return optimizingCompiler_ != nullptr; }

private:
  std::string namePass(std::string_view name);
  void show(std::string_view type, std::string_view name, std::string_view value) const;

  const Flags& flags_;
  std::vector<std::string> unclaimedOptions_;
  std::vector<std::pair<std::string, std::string>> features_;
  std::optional<Error> mistake_;
  optimizer::Extensions extensions_;
  std::vector<std::pair<std::string, std::function<void(runtime::CompiledCode&)>>> codePasses_;
  std::vector<Speculator> speculators_;
  std::vector<std::function<void()>> unloadingHooks_;
  std::map<int, BaselineCompiler> baselineCompilers_;
  OptimizingCompiler optimizingCompiler_;
};

} // namespace hunch::tiering
