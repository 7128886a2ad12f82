#include "fuzz/Blame.h"

#include "fuzz/Minimize.h"
#include "lab/Files.h"
#include "lab/Records.h"
#include "support/Log.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace hunch::fuzz {

namespace {

constexpr std::string_view kCompileOnly = "-XX:CompileCommand=compileonly";

/// The values of a key in some kinds of event, each once, in the order in which they first appear.
Words valuesOf(const std::vector<lab::Event>& events, std::initializer_list<std::string_view> kinds,
               std::string_view key) {
  Words values;
  std::set<std::string_view> seen;
  for (const lab::Event& event : events)
    if (std::ranges::find(kinds, event["event"]) != kinds.end() && seen.insert(event[key]).second)
      values.emplace_back(event[key]);
  return values;
}

/// A pattern for `pkg.Class::name` that holds in the next run too, where hidden classes may be numbered differently.
std::string patternFor(std::string method) {
  const size_t name = method.rfind("::");
  method.resize(std::min(method.find('[', name), method.size())); // A guest function's name.
  const size_t unstable = std::min(method.find("$$Lambda"), method.find('/'));
  if (unstable < name) method.replace(unstable, name - unstable, "*");
  std::ranges::replace_if(method, [](char letter) { return letter == ' ' || letter == ',' || letter == '('; }, '*');
  return method;
}

Words compilingOnly(const Words& methods) {
  if (methods.empty()) return {"-XX:CompileCommand=exclude,*"};
  Words options;
  for (const std::string& method : methods) options.push_back(fmt::format("{},{}", kCompileOnly, method));
  return options;
}

Words allowingOnly(std::string_view flag, const Words& names) {
  Words options = {fmt::format("-XX:{}=*", flag)};
  for (const std::string& name : names) options.push_back(fmt::format("-XX:{}=!{}", flag, name));
  return options;
}

class Bisection {
public:
  Bisection(const BlameSettings& settings, const lab::Toolchain& toolchain, std::string folder)
      : settings_(settings), toolchain_(toolchain), scratch_(std::move(folder)), options_(settings.options) {}

  Expected<bool> run() {
    reference_ = runWith({"-Xint"});
    if (reference_.end != lab::Outcome::End::Exited)
      return giveUp("No compiler is to blame: in the interpreter the program " + reference_.describeEnd() + ".");
    if (const std::optional<Fault> fault = findFault(reference_, runWith({"-Xint"})))
      return giveUp("The program is nondeterministic: a second run in the interpreter " + fault->description);
    const std::optional<Fault> fault = findFault(reference_, runWith({}));
    if (!fault) return giveUp("Nothing to blame: the run agrees with the interpreter's.");
    printLine("fault: the run " + fault->description);
    if (std::ranges::find(options_, "-Xbatch") == options_.end() && !adoptIfFailing({"-Xbatch"}))
      warn("the fault needs compilation in the background, so what follows may depend on timing");

    if (const Expected<bool> found = findMethods(); !found || !*found) return found;
    Expected<bool> isTier4 = findTier();
    if (!isTier4) return isTier4;
    if (*isTier4) {
      if (const Expected<void> found = findPasses(); !found) return found.error();
      if (const Expected<void> found = findSpeculations(); !found) return found.error();
    }
    printLine("repeat: " + hunchRun(toolchain_, options_ + settings_.program).text());
    return true;
  }

private:
  static bool giveUp(const std::string& reason) {
    printLine(reason);
    return false;
  }

  lab::Outcome runWith(const Words& more) const {
    return lab::run(hunchRun(toolchain_, options_ + more + settings_.program), {.seconds = settings_.timeout});
  }

  bool failsWith(const Words& more) const { return findFault(reference_, runWith(more)).has_value(); }

  bool adoptIfFailing(const Words& more) {
    if (!failsWith(more)) return false;
    options_ = options_ + more;
    return true;
  }

  /// LogPasses writes the log event by event, so it also has the compilation during which a run crashed.
  Expected<std::vector<lab::Event>> observe() const {
    const std::string log = scratch_ / "events.jsonl";
    const lab::Outcome outcome = runWith({"-XX:+LogPasses", "-XX:EventLog=" + log});
    Expected<std::vector<lab::Event>> events = lab::readEvents(log, R"("reason":"forced")");
    if (!events) return Error{"the VM did not start: " + outcome.err};
    return events;
  }

  /// Narrows the options to the fewest of `suspects` that the fault needs. Nothing if it needs more than them all.
  std::optional<Words> narrow(const Words& suspects, const std::function<Words(const Words&)>& optionsFor) {
    if (!failsWith(optionsFor(suspects))) return std::nullopt;
    Words needed = minimize(suspects, [&](const Words& some) { return failsWith(optionsFor(some)); });
    options_ = options_ + optionsFor(needed);
    return needed;
  }

  Expected<bool> findMethods() {
    const Expected<std::vector<lab::Event>> events = observe();
    if (!events) return events.error();
    Words compiled;
    for (const std::string& method : valuesOf(*events, {"hot", "pass", "compile"}, "method"))
      if (std::ranges::count(compiled, patternFor(method)) == 0) compiled.push_back(patternFor(method));
    // Such commands add up, and the log already reflects those that were given.
    std::erase_if(options_, [](const std::string& option) { return option.starts_with(kCompileOnly); });
    const std::optional<Words> methods = narrow(compiled, compilingOnly);
    if (!methods) return giveUp("The fault does not show on every run.");
    if (methods->empty()) return giveUp("No compiler is to blame: the fault stays when nothing is compiled.");
    for (const std::string& method : *methods) printLine("method: " + method);
    return true;
  }

  /// Prints the lowest tier that shows the fault, and returns whether that is tier 4.
  Expected<bool> findTier() {
    const Expected<std::vector<lab::Event>> events = observe();
    if (!events) return events.error();
    Words tiers = valuesOf(*events, {"compile"}, "tier");
    const bool usesTier4 = std::erase(tiers, "4") > 0 || !valuesOf(*events, {"pass", "bet"}, "event").empty();
    if (!tiers.empty() || !usesTier4) {
      for (int tier = 1; tier < 4; ++tier) {
        if (!adoptIfFailing({fmt::format("-XX:TieredStopAtLevel={}", tier)})) continue;
        printLine(fmt::format("tier: {}", tier));
        return false;
      }
    }
    if (!usesTier4 && !tiers.empty()) {
      printLine(fmt::format("tier: {}", fmt::join(tiers, ", ")));
      return false;
    }
    printLine("tier: 4");
    return true;
  }

  Expected<void> findPasses() {
    const Expected<std::vector<lab::Event>> events = observe();
    if (!events) return events.error();
    std::optional<Words> passes = narrow(valuesOf(*events, {"pass"}, "pass"),
                                         [](const Words& some) { return allowingOnly("DisablePass", some); });
    if (!passes) {
      printLine("pass: unknown, since the fault does not show on every run");
    } else if (passes->empty()) {
      printLine("pass: none that is optional, so suspect graph building, lowering or deoptimization");
    } else {
      // Those before it most likely only prepare what it gets wrong.
      printLine("pass: " + passes->back());
      passes->pop_back();
      if (!passes->empty()) printLine(fmt::format("  needs the earlier passes: {}", fmt::join(*passes, ", ")));
    }
    return {};
  }

  Expected<void> findSpeculations() {
    const Expected<std::vector<lab::Event>> events = observe();
    if (!events) return events.error();
    const std::optional<Words> bets = narrow(valuesOf(*events, {"bet"}, "speculation"), [](const Words& some) {
      return allowingOnly("DisableSpeculation", some);
    });
    if (!bets) printLine("speculation: unknown, since the fault does not show on every run");
    if (bets && bets->empty()) printLine("speculation: none");
    for (const std::string& bet : bets.value_or(Words())) printLine("speculation: " + bet);
    return {};
  }

  const BlameSettings& settings_;
  const lab::Toolchain& toolchain_;
  const ScratchFolder scratch_;
  lab::Outcome reference_;
  /// The given ones, and what has been narrowed so far.
  Words options_;
};

} // namespace

Expected<bool> blame(const BlameSettings& settings, const lab::Toolchain& toolchain) {
  if (settings.program.empty()) return Error{"no program to run: give the words of `hunch run` after `--`"};
  Expected<std::string> folder = lab::makeTemporaryFolder("hunch-blame");
  if (!folder) return folder.error();
  lab::killCommandsOnInterrupt();
  return Bisection(settings, toolchain, *std::move(folder)).run();
}

} // namespace hunch::fuzz
