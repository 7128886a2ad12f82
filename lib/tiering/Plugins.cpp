#include "tiering/Plugins.h"

#include "ir/PassRunner.h"
#include "support/FlagParser.h"
#include "support/Log.h"
#include "support/Passes.h"

#include "draft/Drafter.h"
#include <dlfcn.h>
#include <fmt/core.h>

namespace hunch::tiering {

using runtime::CompiledCode;

Plugins::Plugins(const Flags& flags) : flags_(flags), unclaimedOptions_(flags.pluginOptions) {}

Expected<void> Plugins::load() {
  for (const std::string& path : flags_.Plugin) {
    // A name with no slash would be looked for on the library path. It is never unloaded.
    void* library = dlopen((path.find('/') == std::string::npos ? "./" + path : path).c_str(), RTLD_NOW);
    if (!library) return Error{fmt::format("Cannot load the plugin {}", dlerror())};
    const auto* version = static_cast<const char*>(dlsym(library, "hunchPluginVersion"));
    auto* entry = reinterpret_cast<void (*)(Plugins&)>(dlsym(library, "hunchPlugin"));
    if (!version || !entry) return Error{fmt::format("{} is no plugin: it has no HUNCH_PLUGIN", path)};
    if (std::string_view(version) != HUNCH_VERSION)
      return Error{fmt::format("{} was built for Hunch {}, and this is {}", path, version, HUNCH_VERSION)};
    entry(*this);
    if (mistake_) return Error{fmt::format("{}: {}", path, mistake_->message)};
  }
  if (unclaimedOptions_.empty() || flags_.IgnoreUnrecognizedVMOptions) return {};
  return refuseUnknownFlag(unclaimedOptions_.front());
}

void Plugins::show(std::string_view type, std::string_view name, std::string_view value) const {
  if (flags_.PrintFlagsFinal) printLine(describeFlag(type, name, value, "plugin"));
}

bool Plugins::addSwitch(std::string_view name, bool initial) {
  bool isOn = initial;
  for (const std::string& option : flags_.pluginOptions) {
    if (option != fmt::format("+{}", name) && option != fmt::format("-{}", name)) continue;
    isOn = option.front() == '+';
    std::erase(unclaimedOptions_, option);
  }
  if (isOn) features_.emplace_back(name, fmt::format("-XX:-{}", name));
  show("bool", name, isOn ? "true" : "false");
  return isOn;
}

std::string Plugins::addText(std::string_view name) {
  std::string text;
  for (const std::string& option : flags_.pluginOptions) {
    if (!option.starts_with(fmt::format("{}=", name))) continue;
    text = option.substr(name.size() + 1);
    std::erase(unclaimedOptions_, option);
  }
  show("ccstr", name, text);
  return text;
}

std::string Plugins::namePass(std::string_view name) {
  std::string fullName = fmt::format("{}{}", kPluginPassPrefix, name);
  features_.emplace_back(fullName, "-XX:DisablePass=" + fullName);
  return fullName;
}

void Plugins::addPass(std::string_view name, std::function<void(optimizer::Compilation&)> pass) {
  extensions_.passes.push_back({namePass(name), std::move(pass)});
}

void Plugins::addCodePass(std::string_view name, std::function<void(CompiledCode&)> pass) {
  codePasses_.emplace_back(namePass(name), std::move(pass));
}

void Plugins::addSpeculation(std::string_view name, Speculator speculator) {
  const std::optional<TrapReason> reason = addTrapReason(fmt::format("{}{}", kPluginReasonPrefix, name));
  if (!reason) {
    mistake_ = Error{fmt::format("there can be at most {} trap reasons", kMostTrapReasons)};
    return;
  }
  features_.emplace_back(trapReasonName(*reason), fmt::format("-XX:DisableSpeculation={}@*", trapReasonName(*reason)));
  extensions_.speculators.emplace_back([bet = speculator.bet, kind = runtime::pluginKindOf(*reason)](
                                           const optimizer::CallSite& call) { bet(call, kind); });
  if (speculator.forgetDyingClasses) unloadingHooks_.push_back(speculator.forgetDyingClasses);
  if (speculator.observes && speculator.record) speculators_.push_back(std::move(speculator));
}

void Plugins::setBaselineCompiler(int tier, BaselineCompiler compiler) {
  if (tier < 1 || tier >= CompiledCode::kOptimizingTier)
    mistake_ = Error{fmt::format("{} is not a baseline tier", tier)};
  baselineCompilers_[tier] = std::move(compiler);
}

void Plugins::forgetDyingClasses() const {
  for (const auto& forget : unloadingHooks_) forget();
}

bool Plugins::observes(const runtime::Method& callee) const {
  return llvm::any_of(speculators_, [&](const Speculator& each) { return each.observes(callee); });
}

bool Plugins::record(runtime::CodePosition site, runtime::Method& callee, runtime::Arguments arguments) const {
  bool wantsMore = false;
  for (const Speculator& each : speculators_)
    wantsMore |= each.observes(callee) && each.record(site, callee, arguments);
  return wantsMore;
}

codegen::Outcome<baseline::Result> Plugins::compile(baseline::Compiler& own, runtime::MethodVersion& version,
                                                    int tier) const {
  const auto other = baselineCompilers_.find(tier);
  return other == baselineCompilers_.end() ? own.compile(version, tier) : other->second(own, version, tier);
}

codegen::Outcome<std::unique_ptr<CompiledCode>> Plugins::compile(optimizer::Compilation& compilation,
                                                                 backend::Backend& own, draft::Drafter* drafter) const {
  const codegen::Outcome<> optimized = optimizingCompiler_ ? codegen::Outcome<>() : optimizer::optimize(compilation);
  if (!optimized) return optimized.error();
  auto code = optimizingCompiler_ ? optimizingCompiler_(compilation, own)
              : drafter           ? drafter->compile(*compilation.lowered)
                                  : own.compile(*compilation.lowered);
  for (const auto& [name, pass] : codePasses_)
    if (code && ir::admitsPass(compilation.graph, name)) {
      const ir::StepTimer timer(compilation.graph, name);
      pass(**code);
    }
  return code;
}

} // namespace hunch::tiering
