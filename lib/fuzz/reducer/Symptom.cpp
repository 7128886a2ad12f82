#include "fuzz/reducer/Symptom.h"

#include "lab/Files.h"
#include "lab/Modes.h"
#include "lab/Text.h"
#include "support/Log.h"

#include <fmt/format.h>

#include <algorithm>

namespace hunch::fuzz {

namespace {

/// An edit often makes a loop endless, so a run gets only a few times as long as the original took.
lab::Limits limitsLike(const lab::Outcome& original, double timeout) {
  return {.seconds = std::min(timeout, (4 * original.seconds) + 0.25),
          .outputBytes = (4 * original.out.size()) + (1 << 20)};
}

} // namespace

std::string Symptom::fileOf(size_t slot) const { return scratch_ / fmt::format("{}/{}", slot, fileName_); }

Expected<lab::Outcome> Symptom::runReference(const std::string& text, size_t slot) const {
  if (const Expected<void> written = lab::writeFile(fileOf(slot), text); !written) return written.error();
  if (!settings_.comparesWithHotSpot) return lab::run(hunchRun(toolchain_, {"-Xint", fileOf(slot)}), referenceLimits_);
  const Expected<bytecode::Assembly> assembly = bytecode::assemble(text, fileOf(slot));
  if (!assembly) return assembly.error();
  const Expected<lab::Command> command =
      prepareHotSpotRun(toolchain_, *assembly, scratch_ / fmt::format("{}/classes", slot));
  if (!command) return command.error();
  return lab::run(*command, referenceLimits_);
}

lab::Outcome Symptom::runSuspect(size_t slot) const {
  return lab::run(hunchRun(toolchain_, options + Words{fileOf(slot)}), suspectLimits_);
}

std::vector<Words> Symptom::candidateOptions(const Words& ownMethods) const {
  if (!options.empty()) return {options};
  const lab::ModeSettings fit = {.ownMethods = ownMethods};
  std::vector<Words> candidates;
  for (const lab::Mode& mode : lab::allModes())
    if (!mode.options.empty()) candidates.push_back(lab::optionsFor(mode, fit));
  // No options come last: a run that compiles in the background may fail one time and not the next.
  candidates.emplace_back();
  return candidates;
}

Expected<bool> Symptom::find(const std::string& text, const Words& ownMethods) {
  referenceLimits_ = suspectLimits_ = {.seconds = settings_.timeout};
  const Expected<lab::Outcome> reference = runReference(text, 0);
  const Expected<lab::Outcome> again = runReference(text, 0);
  if (!reference || !again) return (reference ? again : reference).error();
  if (const std::optional<Fault> fault = findFault({.code = 0, .out = reference->out}, *again)) {
    printLine("Nothing to reduce: the reference must end with status 0 and the same output each time, but it " +
              fault->description);
    return false;
  }
  for (const Words& candidate : candidateOptions(ownMethods)) {
    options = candidate;
    const lab::Outcome suspect = runSuspect(0);
    const std::optional<Fault> fault = findFault(*reference, suspect);
    if (!fault) continue;
    if (suspect.exitedWith(1) && suspect.out.empty() &&
        !lab::run(hunchRun(toolchain_, options + Words{"-Xint", fileOf(0)})).exitedWith(0) &&
        !settings_.comparesWithHotSpot)
      return Error{"the options fail even in the interpreter: " + std::string(lab::trim(suspect.err))};
    printLine("fault: the run " + fault->description);
    isHang_ = fault->isHang;
    referenceLimits_ = limitsLike(*reference, settings_.timeout);
    suspectLimits_ = limitsLike(suspect, settings_.timeout);
    suspectLimits_.outputBytes = referenceLimits_.outputBytes;
    return true;
  }
  printLine("Nothing to reduce: the program agrees with the reference.");
  return false;
}

bool Symptom::showsIn(const std::string& text, size_t slot) const {
  const Expected<lab::Outcome> reference = runReference(text, slot);
  if (!reference || !reference->exitedWith(0)) return false;
  const std::optional<Fault> fault = findFault(*reference, runSuspect(slot));
  if (!fault || fault->isHang != isHang_) return false;
  // An edit may have made the program print what differs from run to run, such as the time.
  const Expected<lab::Outcome> again = runReference(text, slot);
  return again && !findFault(*reference, *again);
}

bool Symptom::sharpenOptions(const std::string& text) {
  // Each goes with the start of an option that must be there already.
  constexpr std::pair<std::string_view, const char*> kSharper[] = {
      {"", "-XX:-Inline"}, {"-XX:CollectEvery=", "-XX:CollectEvery=1"}, {"-XX:FailGuardsEvery=", "-XX:FailGuardsAt=*"}};
  for (const auto& [needed, option] : kSharper) {
    const auto isNeeded = [&](const std::string& word) { return word.starts_with(needed); };
    if (std::ranges::count(options, option) != 0 || std::ranges::none_of(options, isNeeded)) continue;
    options.emplace_back(option);
    if (showsIn(text, 0)) return true;
    options.pop_back();
  }
  return false;
}

} // namespace hunch::fuzz
